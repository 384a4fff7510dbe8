"""Turn a table's records into entries, and those of a table that has both sides into rows."""

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sn_wer.errors import InputError
from sn_wer.files.columns import ID, LANGUAGE, Columns, TextColumns, plain_name
from sn_wer.files.formats.tables import read_records
from sn_wer.files.input_file import InputFile
from sn_wer.files.record import Entry, Header, Record
from sn_wer.files.rivals import SystemLabels, without_rivals
from sn_wer.files.rows import (
    RepeatedIdError,
    Row,
    as_label,
    as_prediction,
    as_references,
    checked_rows,
    row_language,
    undestroyed,
)
from sn_wer.files.selection import Selection
from sn_wer.languages.registry import find_language
from sn_wer.scoring.inputs import Pair

TextFinder = Callable[[Header, str], TextColumns]


class _Positions(NamedTuple):
    texts: TextColumns
    id: list[int]
    language: int | None


def read_table(
    path: str | os.PathLike[str], language: str | None = None, columns: Columns | None = None
) -> Iterator[Row]:
    """Stream the rows of a CSV, TSV, JSON, Parquet or xlsx file. The path "-" is standard input."""
    file, columns = InputFile(Path(path)), columns or Columns()

    def records() -> Iterator[Record]:
        yield from read_records(file.path, columns.score_header, columns.sheet)

    return table_rows(records(), file, language, columns)


def table_rows(records: Iterable[Record], file: InputFile, language: str | None, columns: Columns) -> Iterator[Row]:
    """One system's rows, checked."""
    chosen = Selection(columns.where).among(records, lambda record: record, file)
    rows = without_rivals(_rows(chosen, language, columns), columns, file)
    try:
        yield from checked_rows(undestroyed(_with_distinct_file_names(rows, columns), file, file), file)
    except RepeatedIdError:
        deque(rows, 0)  # if the rest shows several systems, that is the better message
        raise


def _rows(records: Iterable[Record], language: str | None, columns: Columns) -> Iterator[Row]:
    given = None if language is None else find_language(language)
    for key, references, predictions, own_language, record in table_entries(records, columns, columns.find_texts):
        pair = Pair(predictions[0], references, row_language(own_language, given, record.place))
        yield Row(key, pair, record, bool(own_language))


def _with_distinct_file_names(rows: Iterator[Row], columns: Columns) -> Iterator[Row]:
    """A file's name may be blank or repeated, as no true id may: a.wav, a.wav#2."""
    if (first := next(rows, None)) is None:
        return
    rows = chain([first], rows)
    if not columns.names_file(first.record.header):
        yield from rows
    elif first.id is None:
        yield from (row._replace(id=None) if row.id and columns.names_file(row.record.header) else row for row in rows)
    else:
        times: Counter[int] = Counter()
        for row in rows:
            times[key := hash(row.id or "")] += 1
            yield row if row.id and times[key] == 1 else row._replace(id=f"{row.id or ''}#{times[key]}")


def with_ids(rows: Iterable[Row], columns: Columns) -> Iterator[Row]:
    """Give back their ids to rows that were read without, so that the ids could repeat."""
    known: dict[Header, list[int]] = {}
    for row in rows:
        if (parts := known.get(row.record.header)) is None:
            parts = known[row.record.header] = _id_parts(row.record, columns)
        yield row._replace(id="@".join([as_label(row.record, index) for index in parts]) or row.id)


def table_entries(
    records: Iterable[Record], columns: Columns, find_texts: TextFinder, allows: Callable[[Record], bool] | None = None
) -> Iterator[Entry]:
    known: dict[Header, _Positions] = {}
    labels = SystemLabels(columns)
    for record in records:
        if (positions := known.get(record.header)) is None:
            positions = known[record.header] = _positions(record, columns, find_texts)
            _check_same_keys(record, positions, *next(iter(known.items())))
        (references, predictions), id_parts, language = positions
        if columns.only_system and predictions and labels.of(record) != columns.only_system:
            continue
        key = "@".join([as_label(record, index) for index in id_parts]) if id_parts else None
        if allows and not allows(record):
            yield Entry(key, (), (), "", record)
            continue
        yield Entry(
            key,
            as_references(record, references),
            tuple([as_prediction(record, index, null_is_empty=columns.null_is_empty) for index in predictions]),
            "" if language is None else as_label(record, language),
            record,
        )


def _positions(record: Record, columns: Columns, find_texts: TextFinder) -> _Positions:
    header, place = record.header, record.place
    return _Positions(
        find_texts(header, place), _id_parts(record, columns), LANGUAGE.find(header, columns.language, place)
    )


def _id_parts(record: Record, columns: Columns) -> list[int]:
    header, place = record.header, record.place
    found = ID.find(header, columns.id, place)
    id_parts = columns.recording_id(header) if found is None else [found]
    if not id_parts:  # an audio column may hold the sound itself
        id_parts = [index for index in columns.file_name(header) if isinstance(record.values[index], str | int)]
    return id_parts


def _check_same_keys(record: Record, positions: _Positions, first_header: Header, first: _Positions) -> None:
    """A JSON row that lacks the file's key must not fall back on another that it happens to have."""
    for indexes, first_indexes in zip(positions.texts, first.texts, strict=True):
        if indexes and plain_name(record.header[indexes[0]]) != plain_name(name := first_header[first_indexes[0]]):
            raise InputError(f"{record.place}: the key {name!r} is missing. Give it in every row.")
