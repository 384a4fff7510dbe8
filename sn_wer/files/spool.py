"""Sort a stream of records into groups on disk, so that a table or a pipe is read once, in little memory."""

import pickle
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from sn_wer.files.record import Record

Key = TypeVar("Key")

_RECORDS_AT_ONCE = 5000


class Spool(Generic[Key]):
    def __init__(self, records: Iterable[Record], key_of: Callable[[Record], Key]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self.places: dict[Key, list[int]] = defaultdict(list)
        """Where each group's parts are, in the order in which the groups first came."""
        waiting: dict[Key, list[object]] = defaultdict(list)
        for number, record in enumerate(records, start=1):
            waiting[key_of(record)].append(record[:])  # plain tuples are several times quicker than named ones
            if number % _RECORDS_AT_ONCE == 0:
                self._write(waiting)
        self._write(waiting)

    def _write(self, waiting: dict[Key, list[object]]) -> None:
        for key, records in waiting.items():
            self.places[key].append(self._file.tell())
            pickle.dump(records, self._file)
        waiting.clear()

    def records(self, key: Key) -> Iterator[Record]:
        for place in self.places[key]:
            self._file.seek(place)
            yield from map(Record._make, pickle.load(self._file))
