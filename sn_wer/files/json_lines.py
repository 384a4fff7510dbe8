"""JSON Lines, whatever the file is called, and a JSON file that holds one list of objects."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.files.record import Record


def read_json_lines(path: Path, lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, start=1):
        # Each of several joined files may bring its byte-order mark.
        if line := line.strip().lstrip("\ufeff"):
            yield _record(f"{path}, line {number}", _parse(path, line, number))


def read_json_list(path: Path, lines: Iterable[str]) -> Iterator[Record]:
    for number, entry in enumerate(_parse(path, "".join(lines), 1), start=1):  # type: ignore[arg-type, var-annotated]
        yield _record(f"{path}, entry {number}", entry)


def _parse(path: Path, text: str, first_line: int) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(
            f"{path}, line {line}: not valid JSON ({getattr(error, 'msg', 'too large or too deep')}). "
            "Write one whole JSON object on each line."
        ) from None


def _record(place: str, entry: object) -> Record:
    if not isinstance(entry, dict):
        raise InputError(f'{place}: not a JSON object. Write {{"reference": ..., "prediction": ...}}.')
    return Record(place, tuple(entry), list(entry.values()))
