"""Loops over integer arrays, which Numba compiles at first use."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from sn_wer.matching.arrays.loop_cache import LoopCache

Function = TypeVar("Function", bound=Callable[..., Any])

# With `_nrt` off, a loop counts no references and loads without Numba's runtime. It can then make no array, so its
# caller passes each one in. This option and `_cache` are not public in Numba, which is why its version has a ceiling.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    dispatcher: Any = numba.njit(function, nogil=True, **_OPTIONS)
    dispatcher._cache = LoopCache(function.__module__, function.__qualname__)
    return cast("Function", dispatcher)


def inlined(function: Function) -> Function:
    """For a function that compiled ones call."""
    return register_jitable(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)(function)


@inlined
def unsigned(index: Any) -> Any:
    """As an index, it is not checked for a minus."""
    return np.uint64(index)


@inlined
def count_bits(bits: Any) -> Any:
    """Written as the compiler knows it, so that it becomes one instruction."""
    left = np.uint64(bits)
    left -= left >> np.uint64(1) & np.uint64(0x5555555555555555)
    left = (left & np.uint64(0x3333333333333333)) + (left >> np.uint64(2) & np.uint64(0x3333333333333333))
    left = left + (left >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64(left * np.uint64(0x0101010101010101) >> np.uint64(56))


@inlined
def hashed(so_far: int, number: Any) -> Any:
    """Add a number to a 64-bit hash."""
    mixed = (so_far ^ number + 1) * 0x2545F4914F6CDD1D
    return np.int64(np.uint64(mixed) << np.uint64(32) | np.uint64(mixed) >> np.uint64(32))


def filled(fill: Callable[[Any], int], rows: int, *width: int, dtype: type = np.int64) -> NDArray[Any]:
    """The rows that compiled code writes. `fill` returns how many it needs, and runs again if it lacked the room."""
    while True:
        room: NDArray[Any] = np.empty((rows, *width), dtype)
        if (rows := fill(room)) <= len(room):
            return room[:rows]
