"""Arrays of integers, and the few operations on them that NumPy lacks."""

from collections.abc import Iterable, Sized
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Codes = NDArray[np.uint32]

Value = TypeVar("Value", bound=np.generic)


def ints(values: Any) -> Ints:
    return np.array(values, np.int64)


def lengths_of(items: Iterable[Sized]) -> Ints:
    return np.fromiter(map(len, items), np.int64)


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
