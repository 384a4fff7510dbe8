"""Loops over integer arrays, which Numba compiles at first use and keeps on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

Value = TypeVar("Value", bound=np.generic)
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Numba notices a change only in a function's own file, so a compiled function calls none in another file."""
    try:
        return cast("Function", numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return cast("Function", numba.njit(nogil=True)(function))


def ints(values: Any) -> Ints:
    return np.array(values, np.int64)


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
