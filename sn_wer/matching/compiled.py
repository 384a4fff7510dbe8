"""Loops over integer arrays, which Numba compiles at first use and keeps on disk."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import register_jitable
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Codes = NDArray[np.uint32]

Value = TypeVar("Value", bound=np.generic)
Function = TypeVar("Function", bound=Callable[..., Any])


# With `_nrt` off, a loop counts no references and loads without Numba's runtime. It can then make no array, so its
# caller passes each one in. This option and `_Cache` are not public in Numba, which is why its version has a ceiling.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Cache(FunctionCache):
    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba's own imports the whole compiler first, which takes half a second and serves only to compile."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)  # type: ignore[no-untyped-call]


def compiled(function: Function) -> Function:
    """Numba compiles it again only when the function's own file changes."""
    dispatcher = numba.njit(function, nogil=True, **_OPTIONS)
    with suppress(RuntimeError):  # neither the install nor the user's cache folder can be written
        dispatcher._cache = _Cache(function)  # type: ignore[no-untyped-call]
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
    return mixed ^ mixed >> 29 & 0x7FFFFFFFF


def filled(fill: Callable[[Any], int], rows: int, *width: int, dtype: type = np.int64) -> NDArray[Any]:
    """The rows that compiled code writes. `fill` returns how many it needs, and runs again if it lacked the room."""
    while True:
        room: NDArray[Any] = np.empty((rows, *width), dtype)
        if (rows := fill(room)) <= len(room):
            return room[:rows]


def ints(values: Any) -> Ints:
    return np.array(values, np.int64)


def code_points(text: str) -> Codes:
    return np.frombuffer(text.encode(f"utf-32-{sys.byteorder[0]}e", "surrogatepass"), np.uint32)


def grouped(numbers: Ints, count: int) -> tuple[Ints, Ints]:
    """The order that sorts the numbers, and where each number up to `count` then starts."""
    order = numbers.argsort()
    return order, numbers[order].searchsorted(np.arange(count + 1))


def starts_of(lengths: Ints) -> Ints:
    return np.asarray(lengths.cumsum() - lengths)


def starts_after(ends: Ints) -> Ints:
    """Where each stretch starts, if one closing item stands at each of `ends`."""
    starts = np.zeros(len(ends), np.int64)
    starts[1:] = ends[:-1] + 1
    return starts


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Each start and the numbers after it, `length` in all, laid end to end."""
    return np.asarray((starts - starts_of(lengths)).repeat(lengths) + np.arange(lengths.sum()))
