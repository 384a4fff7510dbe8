"""CSV and TSV, with whichever separator the header uses."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from sn_wer.errors import InputError
from sn_wer.files.columns import numbered
from sn_wer.files.input_file import InputFile
from sn_wer.files.list_cells import list_in, slots_in
from sn_wer.files.record import (
    FULL_HEADER,
    ROWS_SEARCHED_FOR_HEADER,
    HeaderScore,
    Record,
    best_header,
    header_of,
    is_read_by_number,
)
from sn_wer.text.lines import MAX_LINE_CHARACTERS

_SEPARATORS = {"\t": "tab", ",": "comma", ";": "semicolon", "|": "bar"}
_QUOTED = re.compile(r'"([^"]*(?:""[^"]*)*)"')
_QUOTED_CELL = re.compile(rf"(?<![^\t\r\n]){_QUOTED.pattern}(?![^\t\r\n])")
_LONGEST_HEADER = 100_000
_MOST_LINES_IN_A_CELL = 100
_LINES_SAMPLED = 1000

_Cells = Iterator[tuple[int, list[str]]]


def read_delimited(file: InputFile, lines: Iterator[str], score: HeaderScore) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    top = list(islice(lines, ROWS_SEARCHED_FOR_HEADER))
    candidates = possible_headers(top)
    chosen = best_header(candidates, score)
    header_index, separator_index = divmod(chosen, len(_SEPARATORS))
    separator, header = list(_SEPARATORS)[separator_index], header_of(candidates[chosen])
    if is_read_by_number(candidates[chosen], score):
        header_index, header = 0 if top[0].startswith("sep=") else -1, numbered(candidates[chosen])  # Excel's hint
    if score(header) < FULL_HEADER:
        yield Record(f"{file}, line {max(header_index + 1, 1)}", header, header)  # its reader names the missing column
    body = chain(top[header_index + 1 :], lines)
    if separator == "\t":
        quoted_header = header_index >= 0 and top[header_index].lstrip("\t").startswith('"')
        rows = _tab_rows(body, header_index + 2, len(header), quoted_header)
    else:
        rows = _quoted_rows(file, body, header_index + 2, len(header), separator)
    for number, cells in rows:
        if not "".join(cells).strip() or header_of(cells) == header:
            continue  # a blank row, or the header again where files were joined
        place = f"{file}, line {number}"
        if len(cells) < len(header) or "".join(cells[len(header) :]).strip():
            name = _SEPARATORS[separator]
            mend = f"Put a {name} before each column, even an empty one"
            if len(cells) > len(header):
                mend = "Remove the tab from the text" if separator == "\t" else f"Put quotes around text with a {name}"
            raise InputError(f"{place}: {len(cells)} column(s), but the header has {len(header)}. {mend}.")
        yield Record(place, header, cells)


def possible_headers(top: Iterable[str]) -> list[list[str]]:
    """Each line, split at each separator in turn."""
    return [
        next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=separator != "\t"), [])
        for line in top
        for separator in _SEPARATORS
    ]


def _quoted_rows(file: InputFile, lines: Iterable[str], first: int, width: int, separator: str) -> _Cells:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    number = first
    try:
        for cells in reader:
            spanned = first + reader.line_num - number
            if spanned > 1 and _are_whole_rows(cells, separator, width):
                raise csv.Error
            yield number, cells
            number += spanned
    except csv.Error:
        raise InputError(
            f"{file}, line {number}: a quote is not closed where its column ends. "
            'Put quotes around the whole text, and double the quotes inside it ("").'
        ) from None


def _are_whole_rows(cells: list[str], separator: str, width: int) -> bool:
    """Whether what parsed as one row with a line break in a cell looks more like several rows."""
    # NumPy breaks a long list over lines.
    lines = separator.join("list" if list_in(cell) or slots_in(cell) else cell for cell in cells).splitlines()
    return len(lines) > 1 and all(line.count(separator) >= width - 1 for line in lines if line.strip())


def _tab_rows(lines: Iterator[str], first: int, width: int, always_quoted: bool) -> _Cells:
    """Most TSV files have no quoting, so a quote is text unless a writer must have added it."""
    sample = list(islice(lines, _LINES_SAMPLED))
    lines = chain(sample, lines)
    marks = _marks_that_get_quotes(sample)

    def unquoted(cell: str) -> str:
        match = _QUOTED.fullmatch(cell)
        if match and (always_quoted or any(mark in match[1] for mark in marks)):
            return match[1].replace('""', '"')
        return cell

    ahead: list[str] = []
    number = first
    while line := ahead.pop(0) if ahead else next(lines, ""):
        cells, spanned = line.rstrip("\r\n").split("\t"), 1
        if '"' in line:
            ahead += islice(lines, _MOST_LINES_IN_A_CELL - len(ahead))
            if quoted := _row_with_quoted_breaks([line, *ahead], width):
                cells, spanned = quoted
                del ahead[: spanned - 1]
            else:
                cells = list(map(unquoted, cells))
        yield number, cells
        number += spanned


def _marks_that_get_quotes(lines: list[str]) -> list[str]:
    """Excel also quotes every cell with a comma or a semicolon. One such cell left bare shows another writer."""
    bare = _QUOTED_CELL.sub("", "".join(lines))
    return ['"', *(mark for mark in ",;" if mark not in bare and '"' not in bare)]


def _row_with_quoted_breaks(lines: list[str], width: int) -> tuple[list[str], int] | None:
    """A row whose quotes hold a tab or a line break, if that is the only way for it to have the header's width."""
    reader = csv.reader(lines, delimiter="\t", strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    widths = [line.count("\t") + 1 for line in lines[: reader.line_num] if line.strip()]
    if len(cells) != width or widths == [width] or sum(found >= width for found in widths) > 1:
        return None
    return cells, reader.line_num
