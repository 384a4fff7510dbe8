"""sclite's `trn`: the words, and then the id in parentheses."""

import re
from collections.abc import Iterable, Iterator

from sn_wer.errors import InputError
from sn_wer.files.input_file import InputFile

COMMENT = ";;"

_ID = re.compile(r"\(\s*([^\s()]+)(?:\s+-?\d+)?\s*\)\s*$")
_ALTERNATIVES = re.compile(r"\{[^{}/]*/[^{}]*\}")


def _find_id(line: str) -> re.Match[str] | None:
    return _ID.match(line, max(line.rfind("("), 0))


def id_in(line: str) -> str:
    return match[1] if (match := _find_id(line)) else ""


def read(file: InputFile, lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(lines, start=1):
        if not line.strip() or line.startswith(COMMENT):
            continue
        if not (match := _find_id(line)):
            raise InputError(f"{file}, line {number}: no id. End each trn line with its id in parentheses.")
        if _ALTERNATIVES.search(line):
            raise InputError(
                f"{file}, line {number}: sclite's {{ a / b }} alternatives are not read. "
                "Write each version in a reference file of its own, and repeat --references."
            )
        yield number, match[1], line[: match.start()].strip()
