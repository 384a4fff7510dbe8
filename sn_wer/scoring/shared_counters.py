"""Let scorers with the same settings share what has been learned of each word, until there is too much of it."""

import gc
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from sn_wer.scoring.counting import ErrorCounter

# A word takes about a kilobyte.
_MOST_WORDS_IN_ONE, _MOST_WORDS_IN_SEVERAL = 240_000, 100_000

_idle: dict[Hashable, ErrorCounter] = {}
_lock = threading.Lock()


@contextmanager
def shared_counter(key: Hashable, make: Callable[[], ErrorCounter]) -> Iterator[ErrorCounter]:
    """A counter serves one thread at a time. After an error it is dropped, since its arrays may be half written."""
    with _lock:
        counter = _idle.pop(key, None)
    counter = counter or make()
    _forget_past(_MOST_WORDS_IN_SEVERAL - counter.size)  # now, so that the others are gone before this one grows
    yield counter
    with _lock:
        _idle[key] = counter
    del counter
    _forget_past(_MOST_WORDS_IN_SEVERAL, _MOST_WORDS_IN_ONE)


def _forget_past(words: int, words_in_one: int = 0) -> None:
    """The least recently used go first."""
    with _lock:
        before = len(_idle)
        while _idle and sum(kept.size for kept in _idle.values()) > max(words, words_in_one * (len(_idle) == 1)):
            del _idle[next(iter(_idle))]
        is_fewer = len(_idle) < before
    if is_fewer:
        gc.collect()  # a counter's parts refer to each other, and its arrays weigh nothing in Python's reckoning
