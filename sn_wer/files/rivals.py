"""Tell a table of rival systems from one whose `model` column only describes its rows."""

from collections.abc import Iterable, Iterator
from unicodedata import normalize

from sn_wer.caching import Memo
from sn_wer.errors import InputError
from sn_wer.files.columns import Columns
from sn_wer.files.record import Header, Record
from sn_wer.files.repeated_clips import SHARED_REFERENCES, RepeatedClips
from sn_wer.files.rows import Row, as_label

Labels = tuple[str, ...]
"""A row's values in the columns that name its system."""


class SeveralSystemsError(InputError):
    column: str | None = None
    """Where it was found by its values, and not by its name."""


class SystemLabels:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._indexes: dict[Header, list[int]] = {}

    def of(self, record: Record) -> Labels:
        if (indexes := self._indexes.get(record.header)) is None:
            indexes = self._indexes[record.header] = self._columns.system_columns(record.header, record.place)
        return tuple([normalize("NFC", as_label(record, index)) for index in indexes])


def without_rivals(rows: Iterable[Row], columns: Columns, source: object) -> Iterator[Row]:
    """Pass rows on, but refuse to pool systems that transcribed the same clips."""
    system_labels, systems = SystemLabels(columns), dict[Labels, Labels]()
    first_with: dict[int, Labels] = {}  # by the hash of an id, or of references
    names_file = Memo(columns.names_file)
    count = shared = 0
    repeated = None
    for count, row in enumerate(rows, start=1):  # noqa: B007
        if labels := system_labels.of(row.record):
            labels = systems.setdefault(labels, labels)
            shared += first_with.setdefault(hash(row.pair.references), labels) != labels
            has_id = row.id is not None and not names_file[row.record.header]
            repeats_id = has_id and first_with.setdefault(hash(row.id), labels) != labels
            if repeats_id or (columns.system and len(systems) > 1):
                raise _several_systems(source, systems)
        if columns.system is None:
            repeated = repeated or RepeatedClips(row.record, columns)
            repeated.see(row.record, row.pair.references)
        yield row
    if shared and shared >= SHARED_REFERENCES * count:
        raise _several_systems(source, systems)
    if found := repeated and repeated.column():
        raise _several_systems(source, zip(found[1]), found[0])


def _several_systems(source: object, systems: Iterable[Labels], column: str | None = None) -> InputError:
    one, other, *_ = (f"{'/'.join(labels)!r:.60}" for labels in systems)
    error = SeveralSystemsError(
        f"{source} holds several systems{f' in the column {column!r}' if column else ''}, such as {one} and {other}, "
        "and one score for all of them would mislead. `sn-wer compare` scores each, as does --by with their column. "
        "If they are not rivals, --system-column '' pools them."
    )
    error.column = column
    return error
