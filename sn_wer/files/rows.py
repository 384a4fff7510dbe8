"""Turn a table's records into checked rows."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sn_wer.caching import Memo
from sn_wer.errors import InputError
from sn_wer.files.columns import ID, LANGUAGE, Columns, Role, plain_name
from sn_wer.files.formats import read_records
from sn_wer.files.record import Header, Record
from sn_wer.languages.registry import Language, find_language
from sn_wer.scoring.inputs import Languages, Pair, Predictions, References, check_length, checked_pairs

_languages = Memo(find_language)
_column_indexes = Memo[tuple[Header, str], list[int]](lambda key: Role("", "").candidates(*key))


class Row(NamedTuple):
    """One utterance. `id` is None where the file has no ids."""

    id: str | None
    pair: Pair
    record: Record

    def has(self, column: str) -> bool:
        return bool(_column_indexes[self.record.header, column])

    def label(self, column: str) -> str:
        """The value of any column, as the name of a group."""
        indexes = _column_indexes[self.record.header, column]
        if len(indexes) != 1:
            Role(column, "").require(self.record.header, column, self.record.place)
        return as_label(self.record, indexes[0])


class _Layout(NamedTuple):
    references: list[int]
    prediction: int
    id: list[int]
    language: int | None


def read_table(
    path: str | os.PathLike[str], language: str | None = None, columns: Columns | None = None
) -> Iterator[Row]:
    """Stream the rows of a CSV, TSV, JSON Lines, Parquet or xlsx file."""
    return checked_rows(_table_rows(Path(path), language, columns or Columns()), path)


def _table_rows(path: Path, language: str | None, columns: Columns) -> Iterator[Row]:
    given = None if language is None else find_language(language)
    layouts: dict[Header, _Layout] = {}
    for record in read_records(path, columns.score_header, columns.sheet):
        if (layout := layouts.get(record.header)) is None:
            layout = layouts[record.header] = _layout(record, columns)
            _check_same_keys(record, layout, *next(iter(layouts.items())))
        pair = Pair(
            as_text(record, layout.prediction),
            _references(record, layout.references),
            given if layout.language is None else _language(record, layout.language, given),
        )
        yield Row("@".join([as_label(record, index) for index in layout.id]) if layout.id else None, pair, record)


def _layout(record: Record, columns: Columns) -> _Layout:
    header, place = record.header, record.place
    references, prediction = columns.find_texts(header, place)
    found = ID.find(header, columns.id, place)
    id_parts = [] if found is None else [found]
    if not id_parts and columns.id is None and "audio_filepath" in header:
        id_parts = [header.index(name) for name in ("audio_filepath", "offset") if name in header]  # NeMo's
    return _Layout(references, prediction, id_parts, LANGUAGE.find(header, columns.language, place))


def _check_same_keys(record: Record, layout: _Layout, first_header: Header, first: _Layout) -> None:
    """A JSON row that lacks the file's key must not fall back on another that it happens to have."""
    for index, first_index in ((layout.references[0], first.references[0]), (layout.prediction, first.prediction)):
        if plain_name(record.header[index]) != plain_name(first_header[first_index]):
            raise InputError(f"{record.place}: the key {first_header[first_index]!r} is missing. Give it in every row.")


def as_text(record: Record, index: int) -> str:
    return _checked_text(record, index, record.values[index])


def _checked_text(record: Record, index: int, value: object) -> str:
    if not isinstance(value, str):
        shown = "null" if value is None else repr(value)
        raise InputError(
            f"{record.place}: {record.header[index]!r} is {shown:.120}, not text. "
            'Write it as text, and an empty transcript as "".'
        )
    check_length(value, record.place)
    return value


def as_label(record: Record, index: int) -> str:
    value = record.values[index]
    return "" if value is None else str(value).strip()


def _references(record: Record, indexes: list[int]) -> tuple[str, ...]:
    texts: list[str] = []
    for index in indexes:
        value = record.values[index]
        if isinstance(value, list) and value:
            texts += [_checked_text(record, index, text) for text in value]
        elif index == indexes[0] or value is not None:
            texts.append(_checked_text(record, index, value))
    return without_blank_alternatives(texts) if len(indexes) > 1 else tuple(texts)


def without_blank_alternatives(references: Sequence[str]) -> tuple[str, ...]:
    """A blank in one of several columns or files is a reference that nobody wrote, not a claim of silence."""
    return tuple(text for text in references if text.strip()) or ("",)


def _language(record: Record, index: int, given: Language | None) -> Language | None:
    if not (name := as_label(record, index)):
        return given
    ignore = "--language-column '' ignores the column"
    try:
        language = _languages[name]
    except InputError as error:
        raise InputError(f"{record.place}: {error} ({ignore}.)") from None
    if given not in (None, language):
        raise InputError(
            f"{record.place}: the language is {name!r}, which is not the one asked for. "
            f"Leave out --language to score each row in its own; {ignore}."
        )
    return language


def checked_rows(rows: Iterable[Row], source: object) -> Iterator[Row]:
    """Pass rows on, stopping at a missing or repeated id, or if there are none."""
    seen: set[int] = set()  # hashes, so that a million long ids take little memory
    has_ids = None
    for row in rows:
        if has_ids is None:
            has_ids = row.id is not None
        if row.id == "" or has_ids != (row.id is not None):
            raise InputError(f"{row.record.place}: some rows have an id and some have none. Give every row one.")
        if row.id is not None:
            if hash(row.id) in seen:
                raise InputError(
                    f"{row.record.place}: the id {row.id!r} is repeated. "
                    "Make the ids unique, or choose another column with --id-column ('' for none)."
                )
            seen.add(hash(row.id))
        yield row
    if has_ids is None:
        raise InputError(f"{source}: there are no rows to score. Give at least one reference and its prediction.")


def rows_from_lists(
    *,
    predictions: Predictions,
    references: References,
    language: Languages = None,
    columns: Mapping[str, Iterable[object]] | None = None,
) -> Iterator[Row]:
    """Rows from what `sn_wer.score` takes. `columns` adds values to group by, and ids under "id"."""
    pairs = checked_pairs(predictions, references, language)
    extra = {name: list(values) for name, values in (columns or {}).items()}
    for name, values in extra.items():
        if len(values) != len(pairs):
            raise InputError(f"The column {name!r} has {len(values)} values for {len(pairs)} rows.")
    header = tuple(extra)

    def row(index: int) -> Row:
        record = Record(f"row {index + 1}", header, [values[index] for values in extra.values()])
        return Row(as_label(record, header.index("id")) if "id" in header else None, pairs[index], record)

    return checked_rows(map(row, range(len(pairs))), "The lists")
