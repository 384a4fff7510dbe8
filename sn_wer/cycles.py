"""Hold Python's search for reference cycles while many objects are made, few of which are garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_cycle_search(*, lasting: bool = False) -> Iterator[None]:
    """Each search may go through all of the program's objects. `lasting` ones, such as modules, then count as old."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if lasting and not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()
            gc.enable()
