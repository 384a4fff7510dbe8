"""Hold Python's search for reference cycles while many objects are made that leave none."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 20_000


@contextmanager
def without_cycle_search() -> Iterator[None]:
    """Each search would go through all of the program's objects."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if gc.get_count()[0] > _MANY_OBJECTS and not gc.get_freeze_count():
                gc.freeze()  # with the next line, this counts them as old, or they would all be searched at once
                gc.unfreeze()
            gc.enable()
