"""The row that every reader yields, and the checks on its cells."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import Literal, NamedTuple
from unicodedata import normalize

import numpy as np

from sn_wer.caching import Memo
from sn_wer.errors import InputError
from sn_wer.files.columns import ColumnRole
from sn_wer.files.cues import Timeline
from sn_wer.files.damage import DamageWatch
from sn_wer.files.list_cells import list_in, slots_in
from sn_wer.files.record import Header, Record
from sn_wer.languages.registry import ENGLISH, Language, find_language
from sn_wer.scoring.inputs import Languages, Pair, Predictions, References, as_lattice, check_length, checked_pairs

RECORDING_COLUMN = "recording"

Flaw = Literal["garbled", "missing", "overlapping"]
"""What the files show that may cost a row errors: destroyed text, a recording that a CTM lacks, speakers at once."""

_IDS_CHECKED_TOGETHER = 4096
_languages = Memo(find_language)
column_indexes = Memo[tuple[Header, str], list[int]](lambda key: ColumnRole("", "").candidates(*key))


class Row(NamedTuple):
    """One utterance. `id` is None where the file has no ids."""

    id: str | None
    pair: Pair
    record: Record
    names_language: bool = False
    """Whether its language came from a column."""
    recording: str | None = None
    """The recording that it is, or is part of, where the files are of recordings."""
    timeline: Timeline | None = None
    flaws: tuple[Flaw, ...] = ()

    def has(self, column: str) -> bool:
        return bool(column_indexes[self.record.header, column])

    def label(self, column: str) -> str:
        """The value of any column, as the name of a group."""
        return normalize("NFC", as_label(self.record, self._index(column)))

    def cell(self, column: str) -> object:
        return self.record.values[self._index(column)]

    def _index(self, column: str) -> int:
        indexes = column_indexes[self.record.header, column]
        if len(indexes) != 1:
            ColumnRole(column, "").require(self.record.header, column, self.record.place)
        return indexes[0]


def as_prediction(record: Record, index: int, *, null_is_empty: bool) -> str:
    """A null may be silence, or a request that failed or was never made. Only the user knows."""
    if (cell := record.values[index]) is not None and cell == cell:
        return as_text(record, index)
    if not null_is_empty:
        raise InputError(
            f"{record.place}: {record.header[index]!r} is {'null' if cell is None else cell}, not text. If the system "
            "wrote nothing, pass --null-is-empty. If its request failed, leave the row out."
        )
    return ""


def as_text(record: Record, index: int) -> str:
    values = _values(record.values[index])
    if len(values) > 1:
        raise InputError(
            f"{record.place}: {record.header[index]!r} is a list of {len(values)}, not one text. "
            "Keep the best transcript, or join the pieces with spaces."
        )
    return _text(record, index, values[0])


def as_references(record: Record, indexes: Sequence[int]) -> tuple[str, ...]:
    """The texts of one or more columns, each of which may hold a list. A null among them is a blank."""
    found = [(index, value) for index in indexes for value in _references_in(record.values[index], record.place)]
    if len(found) > 1 and any(value is not None for _, value in found):
        found = [(index, "" if value is None else value) for index, value in found]
    return tuple([_text(record, index, value) for index, value in found])


def _references_in(cell: object, place: str) -> Sequence[object]:
    """A list of lists is one reference, with the variants of each of its words."""
    values = _values(cell)
    return (as_lattice(values, place),) if cell is not values[0] and any(map(_is_list, values)) else values


def _is_list(value: object) -> bool:
    return isinstance(value, list)


def _values(cell: object) -> Sequence[object]:
    if isinstance(cell, str):
        return (cell.lstrip().startswith(("[", "(")) and (list_in(cell) or slots_in(cell))) or (cell,)
    return cell if isinstance(cell, list) and cell else (cell,)


def _text(record: Record, index: int, value: object) -> str:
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


def row_language(name: str, given: Language | None, place: str) -> Language | None:
    """The language that a row names, or else the one given for the whole file."""
    if not name:
        return given
    ignore = "--language-column '' ignores the column"
    try:
        language = _languages[name]
    except InputError as error:
        raise InputError(f"{place}: {error} ({ignore}.)") from None
    if given not in (None, language) and language is not ENGLISH:  # a code-mixed set has English rows
        raise InputError(
            f"{place}: the language is {name!r}, which is not the one asked for. "
            f"Leave out --language to score each row in its own; {ignore}."
        )
    return language


def undestroyed(rows: Iterable[Row], references_source: object, predictions_source: object) -> Iterator[Row]:
    watch = DamageWatch(references_source, predictions_source)
    for row in rows:
        is_damaged = watch.see(row.pair.references, row.pair.prediction)
        yield row._replace(flaws=(*row.flaws, "garbled")) if is_damaged else row
    watch.check()


class RepeatedIdError(InputError):
    pass


class _DistinctIds:
    """Ids are kept as sorted hashes, so that a million take little memory. The latest wait to be checked together."""

    def __init__(self) -> None:
        self._earlier = np.zeros(0, np.int64)
        self._latest: dict[int, Row] = {}

    def add(self, row: Row) -> None:
        if is_repeated := hash(row.id) in self._latest:
            self.check()
        self._latest[hash(row.id)] = row
        if is_repeated or len(self._latest) >= _IDS_CHECKED_TOGETHER:
            self.check()

    def check(self) -> None:
        hashes = np.fromiter(self._latest, np.int64)
        is_repeated = self._earlier.searchsorted(hashes) < self._earlier.searchsorted(hashes, "right")
        if row := next(compress(self._latest.values(), is_repeated), None):
            raise RepeatedIdError(
                f"{row.record.place}: the id {row.id!r} is repeated. "
                "Make the ids unique, or choose another column with --id-column ('' for none)."
            )
        hashes.sort()
        self._earlier, self._latest = np.insert(self._earlier, self._earlier.searchsorted(hashes), hashes), {}


def checked_rows(rows: Iterable[Row], source: object) -> Iterator[Row]:
    """Pass rows on, stopping at a missing or repeated id, or if there are none."""
    ids = _DistinctIds()
    has_ids = None
    for row in rows:
        if has_ids is None:
            has_ids = row.id is not None
        if row.id == "" or has_ids != (row.id is not None):
            raise InputError(f"{row.record.place}: some rows have an id and some have none. Give every row one.")
        if row.id is not None:
            ids.add(row)
        yield row
    ids.check()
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
    pairs = list(checked_pairs(predictions, references, language))
    extra = {name: list(values) for name, values in (columns or {}).items()}
    for name, values in extra.items():
        if len(values) != len(pairs):
            raise InputError(f"The column {name!r} has {len(values)} values for {len(pairs)} rows.")
    header = tuple(extra)

    def row(index: int) -> Row:
        record = Record(f"row {index + 1}", header, [values[index] for values in extra.values()])
        return Row(as_label(record, header.index("id")) if "id" in header else None, pairs[index], record)

    return checked_rows(map(row, range(len(pairs))), "The lists")
