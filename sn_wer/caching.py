"""A memo whose hits cost one dict lookup, which is what lets scoring keep pace with jiwer."""

from collections.abc import Callable, Iterable, Set
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_LONGEST_KEPT_TEXT = 200


class Memo(dict[Key, Value]):
    """Computes a missing value, and starts afresh when full, so that memory stays bounded."""

    def __init__(self, compute: Callable[[Key], Value], capacity: int = 60_000) -> None:
        self._compute = compute
        self._capacity = capacity

    def __missing__(self, key: Key) -> Value:
        value = self._compute(key)
        if isinstance(key, str) and len(key) > _LONGEST_KEPT_TEXT:
            return value
        if len(self) >= self._capacity:
            self.clear()
        self[key] = value
        return value

    def prepare(self, keys: Set[Key], compute_all: Callable[[list[Key]], Iterable[Value]]) -> None:
        """For values that cost less when many are computed at once."""
        if len(self) >= self._capacity:
            self.clear()
        new = [key for key in keys if key not in self]
        self.update(zip(new, compute_all(new), strict=True))
