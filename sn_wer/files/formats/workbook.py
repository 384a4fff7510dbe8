"""Excel workbooks."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from sn_wer.errors import InputError
from sn_wer.files.columns import numbered
from sn_wer.files.record import (
    FULL_HEADER,
    ROWS_SEARCHED_FOR_HEADER,
    HeaderScore,
    Record,
    best_header,
    header_of,
    is_read_by_number,
)

# Excel's most rows, with long transcripts, unpack to about half of this.
MAX_UNPACKED_BYTES = 2_000_000_000
_BATCH_ROWS = 1000


@dataclass(frozen=True, repr=False)
class _NotText:
    """A cell whose text Excel has lost. It is an error only in a column that is used."""

    description: str
    label: str = ""

    def __str__(self) -> str:
        return self.label or self.description

    def __repr__(self) -> str:
        return f"{self.description} (format the column as Text and enter it again)"


def read_workbook(path: Path, score: HeaderScore, sheet_name: str | None) -> Iterator[Record]:
    records = _records(path, score, sheet_name)
    while True:
        with _naming_damage(path):
            batch = list(islice(records, _BATCH_ROWS))
        if not batch:
            return
        yield from batch


def sheet_names(path: Path) -> list[str]:
    with _naming_damage(path), closing(_open(path, formula_results=False)) as book:
        return [sheet.title for sheet in book.worksheets]


@contextmanager
def _naming_damage(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not concern us
            yield
    except InputError:
        raise
    except Exception as error:  # a damaged file fails anywhere in zipfile, zlib, the XML parser or openpyxl
        reason = str(getattr(error, "strerror", None) or error).partition("\n")[0]
        raise InputError(
            f"{path}: cannot be read as xlsx ({reason:.100}). Check the path, or save it again with no password."
        ) from None


def _records(path: Path, score: HeaderScore, sheet_name: str | None) -> Iterator[Record]:
    if unpacked_size(path) > MAX_UNPACKED_BYTES:
        raise InputError(f"{path}: unpacks to over {MAX_UNPACKED_BYTES:,} bytes. Save it as CSV.")
    with closing(_open(path, formula_results=False)) as book:
        sheet = _choose_sheet(path, book, score, sheet_name)
        rows = _rows(path, sheet)
        top = list(islice(rows, ROWS_SEARCHED_FOR_HEADER))
        if not top:
            return
        start = best_header([list(map(str, cells)) for cells in top], score)
        header = header_of(list(map(str, top[start])))
        if is_read_by_number(cells_on_top := list(map(str, top[start])), score):
            start, header = -1, numbered(cells_on_top)
        if score(header) < FULL_HEADER and not any(str(cell).strip() for row in top[start + 1 :] for cell in row):
            yield Record(f"{path}, sheet {sheet.title!r}", header, header)  # its reader names the missing column
        for number, cells in enumerate(chain(top[start + 1 :], rows), start=start + 2):
            if any(str(cell).strip() for cell in cells) and header_of(list(map(str, cells))) != header:
                padded = cells + [""] * (len(header) - len(cells))
                yield Record(f"{path}, sheet {sheet.title!r}, row {number}", header, padded)


def unpacked_size(path: Path) -> int:
    with zipfile.ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())


def _open(path: Path, *, formula_results: bool) -> Any:
    book = openpyxl.load_workbook(path, read_only=True, data_only=formula_results)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some writers state too few rows
    return book


def _choose_sheet(path: Path, book: Any, score: HeaderScore, name: str | None) -> Any:
    names = [sheet.title for sheet in book.worksheets]
    if not names:
        raise InputError(f"{path}: it holds only charts. Give the workbook that has the transcripts.")
    if name is not None:
        if name not in names:
            problem = f"the sheet {name!r} is a chart" if name in book.sheetnames else f"there is no sheet {name!r}"
            raise InputError(f"{path}: {problem}. Choose from {', '.join(names)}.")
        return book[name]

    def fitness(sheet: Any) -> tuple[int, int]:
        """Without the wanted header, a table has more rows of several cells than a sheet of notes has."""
        top = sheet.iter_rows(max_row=ROWS_SEARCHED_FOR_HEADER, values_only=True)
        rows = [[str(value) for value in row if value is not None] for row in top]
        return min(max(map(score, rows), default=0), FULL_HEADER), sum(len(row) > 1 for row in rows)

    fits = {sheet.title: fitness(sheet) for sheet in book.worksheets}
    if len(full := [repr(title) for title, (header, _) in fits.items() if header == FULL_HEADER]) > 1:
        raise InputError(f"{path}: sheets {' and '.join(full)} each hold transcripts. Choose one with --sheet.")
    return book[max(fits, key=fits.__getitem__)]


def _rows(path: Path, sheet: Any) -> Iterator[list[object]]:
    with ExitStack() as stack:
        results = None
        for index, row in enumerate(sheet.iter_rows()):
            if any(cell.data_type == "f" for cell in row):
                # Formulas' results need a second pass through the file, which most workbooks are spared.
                if results is None:
                    book = stack.enter_context(closing(_open(path, formula_results=True)))
                    results = enumerate(book[sheet.title].iter_rows())
                computed = next(cells for position, cells in results if position == index)
                yield [_text(result, cell.data_type == "f") for cell, result in zip(row, computed, strict=True)]
            else:
                yield [_text(cell, False) for cell in row]


def _text(cell: Any, is_formula: bool) -> object:
    value = cell.value
    if value is None:
        return _NotText("a formula with no saved result") if is_formula and cell.data_type != "str" else ""
    if cell.data_type == "e":
        return _NotText(f"the Excel error {value}")
    if isinstance(value, str):
        return unescape(value)  # Excel stores a carriage return as _x000D_
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and cell.number_format in ("General", "@"):
        return str(value).removesuffix(".0")
    if isinstance(value, int) and not cell.number_format.strip("0"):
        return str(value).zfill(len(cell.number_format))
    return _NotText(f"{value}, shown as {cell.number_format}", str(value).removesuffix(" 00:00:00"))
