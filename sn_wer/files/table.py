"""Turn a table's records into entries, and those of a table that has both sides into rows."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sn_wer.errors import InputError
from sn_wer.files.columns import ID, LANGUAGE, Columns, TextColumns, plain_name
from sn_wer.files.formats import read_records
from sn_wer.files.input_file import InputFile
from sn_wer.files.record import Entry, Header, Record
from sn_wer.files.rows import Row, as_label, as_references, as_text, checked_rows, row_language, undestroyed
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
    file = InputFile(Path(path))
    return checked_rows(undestroyed(table_rows(file, language, columns or Columns()), file, file), file)


def table_rows(file: InputFile, language: str | None, columns: Columns) -> Iterator[Row]:
    """The rows as they stand, before their ids are checked."""
    given = None if language is None else find_language(language)
    records = read_records(file.path, columns.score_header, columns.sheet)
    for key, references, predictions, own_language, record in table_entries(records, columns, columns.find_texts):
        pair = Pair(predictions[0], references, row_language(own_language, given, record.place))
        yield Row(key, pair, record, bool(own_language))


def table_entries(records: Iterable[Record], columns: Columns, find_texts: TextFinder) -> Iterator[Entry]:
    known: dict[Header, _Positions] = {}
    for record in records:
        if (positions := known.get(record.header)) is None:
            positions = known[record.header] = _positions(record, columns, find_texts)
            _check_same_keys(record, positions, *next(iter(known.items())))
        (references, predictions), id_parts, language = positions
        yield Entry(
            "@".join([as_label(record, index) for index in id_parts]) if id_parts else None,
            as_references(record, references),
            tuple([as_text(record, index) for index in predictions]),
            "" if language is None else as_label(record, language),
            record,
        )


def _positions(record: Record, columns: Columns, find_texts: TextFinder) -> _Positions:
    header, place = record.header, record.place
    texts = find_texts(header, place)
    found = ID.find(header, columns.id, place)
    id_parts = columns.recording_id(header) if found is None else [found]
    return _Positions(texts, id_parts, LANGUAGE.find(header, columns.language, place))


def _check_same_keys(record: Record, positions: _Positions, first_header: Header, first: _Positions) -> None:
    """A JSON row that lacks the file's key must not fall back on another that it happens to have."""
    for indexes, first_indexes in zip(positions.texts, first.texts, strict=True):
        if indexes and plain_name(record.header[indexes[0]]) != plain_name(name := first_header[first_indexes[0]]):
            raise InputError(f"{record.place}: the key {name!r} is missing. Give it in every row.")
