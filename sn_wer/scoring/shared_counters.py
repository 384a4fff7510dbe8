"""Let scorers with the same settings share what has been learned of each word, until there is too much of it."""

import gc
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from sn_wer.scoring.counting import ErrorCounter

# A word takes a little over a kilobyte.
_MOST_WORDS_IN_ONE, _MOST_WORDS_IN_SEVERAL = 240_000, 80_000

_idle: dict[Hashable, ErrorCounter] = {}
_lock = threading.Lock()


@contextmanager
def shared_counter(key: Hashable, make: Callable[[], ErrorCounter]) -> Iterator[ErrorCounter]:
    """A counter serves one thread at a time. After an error it is dropped, since its arrays may be half written."""
    with _lock:
        counter = _idle.pop(key, None)
    counter = counter or make()
    yield counter
    with _lock:
        _idle[key] = counter
        before = len(_idle)
        while sum(kept.size for kept in _idle.values()) > (
            _MOST_WORDS_IN_SEVERAL if len(_idle) > 1 else _MOST_WORDS_IN_ONE
        ):
            del _idle[next(iter(_idle))]
        is_fewer = len(_idle) < before
    if is_fewer:
        del counter
        gc.collect()  # a counter's parts refer to each other, and its arrays weigh nothing in Python's reckoning
