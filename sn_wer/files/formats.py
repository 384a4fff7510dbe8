"""Pick the reader for a table: by name for the binary formats, and by content for text."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.files.delimited import read_delimited
from sn_wer.files.input_file import InputFile
from sn_wer.files.json_lines import read_json_lines, read_json_list
from sn_wer.files.record import HeaderScore, Record

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_PARQUET_SUFFIXES = (".parquet", ".pq")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
BINARY_SUFFIXES = (*_PARQUET_SUFFIXES, *_WORKBOOK_SUFFIXES)
TABLE_SUFFIXES = (".csv", *_JSON_SUFFIXES, *BINARY_SUFFIXES)


def read_records(path: Path, score: HeaderScore, sheet: str | None = None) -> Iterator[Record]:
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {suffix} files are not read. Save it as xlsx or CSV.")
    # These two libraries take a while to import.
    if suffix in _WORKBOOK_SUFFIXES:
        from sn_wer.files.workbook import read_workbook

        return read_workbook(path, score, sheet)
    if sheet is not None:
        raise InputError(f"{path}: only a workbook has sheets. Leave out --sheet.")
    if suffix in _PARQUET_SUFFIXES:
        from sn_wer.files.parquet import read_parquet

        return read_parquet(path)

    file = InputFile(path)
    rest = file.lines()
    top = []
    for line in rest:
        top.append(line)
        if line.strip():
            break
    else:
        return iter(())
    lines = chain(top, rest)
    if suffix in _JSON_SUFFIXES and top[-1].lstrip().startswith("["):
        return read_json_list(path, lines)
    if suffix in _JSON_SUFFIXES or looks_like_json(top[-1]):
        return read_json_lines(path, lines)
    return read_delimited(file, lines, score)


def looks_like_json(line: str) -> bool:
    return re.match(r'\s*\{\s*"', line) is not None
