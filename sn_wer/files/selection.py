"""Choose rows by the values of their columns, as `--where` does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar
from unicodedata import normalize

from sn_wer.errors import InputError
from sn_wer.files.columns import plain_name
from sn_wer.files.record import Record
from sn_wer.files.rows import as_label, column_indexes

Item = TypeVar("Item")

_VALUES_SHOWN = 10


def _folded(value: str) -> str:
    return normalize("NFC", value.casefold())


class Selection:
    """One column's values are alternatives, and different columns must all hold. Case does not matter."""

    def __init__(self, where: Sequence[tuple[str, str]]) -> None:
        names: dict[str, str] = {}
        self._wanted: dict[str, set[str]] = {}
        for column, value in where:
            self._wanted.setdefault(names.setdefault(plain_name(column), column), set()).add(_folded(value))
        self._seen: dict[str, dict[str, None]] = {}
        self._in_references: set[str] = set()

    def allows(self, record: Record, *, holds_predictions: bool) -> bool:
        """For a table of one side, by the columns that it has. Where both sides have one, the references' counts."""
        own = [column for column in self._wanted if column_indexes[record.header, column]]
        if not holds_predictions:
            self._in_references.update(own)
        return self._meets(record, [one for one in own if not (holds_predictions and one in self._in_references)])

    def among(self, items: Iterable[Item], record_of: Callable[[Item], Record], source: object) -> Iterator[Item]:
        return self._chosen(items, record_of, source) if self._wanted else iter(items)

    def _chosen(self, items: Iterable[Item], record_of: Callable[[Item], Record], source: object) -> Iterator[Item]:
        has_rows = has_chosen = False
        for item in items:
            has_rows = True
            if self._meets(record_of(item), self._wanted):
                has_chosen = True
                yield item
        if not (has_rows or self._seen):
            return
        if unknown := [column for column in self._wanted if column not in self._seen]:
            raise InputError(f"{source}: there is no column {unknown[0]!r} to choose rows by. Check its name.")
        if not has_chosen:
            found = (f"{name!r} has {', '.join(f'{one!r:.40}' for one in seen)}" for name, seen in self._seen.items())
            raise InputError(f"{source}: no row has the chosen values. The column {', and '.join(found)}.")

    def _meets(self, record: Record, columns: Iterable[str]) -> bool:
        """A key that a JSON row lacks is blank."""
        meets = True
        for column in columns:
            indexes = column_indexes[record.header, column]
            value = as_label(record, indexes[0]) if indexes else ""
            if indexes and len(seen := self._seen.setdefault(column, {})) < _VALUES_SHOWN:
                seen[value] = None
            meets &= _folded(value) in self._wanted[column]
        return meets
