"""Divide a set of pairs, so that costs are fitted on one part, tuned on a second and reported on a third."""

import zlib
from pathlib import Path
from typing import Literal

Part = Literal["fit", "tune", "report"]


def part_of(native: str) -> Part:
    """Half, a fifth and the rest. Rows with the same native text fall in the same part."""
    tenth = zlib.crc32(native.encode()) % 10
    return "fit" if tenth < 5 else "tune" if tenth < 7 else "report"


def rows_of(path: Path) -> list[list[str]]:
    """The columns of each line of a TSV without quoting, less any header."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").removesuffix("\n").split("\n")]
    return rows[1:] if rows[0][0] == "reference" else rows
