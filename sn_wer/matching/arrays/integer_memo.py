"""A memo from integers to integers, which is asked about a whole array at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from sn_wer.matching.arrays.compiled import compiled, hashed, unsigned
from sn_wer.matching.arrays.integers import Ints, ints

_FIRST_SLOTS = 1 << 10
_KEY, _VALUE = range(2)
_EMPTY = np.iinfo(np.int64).min
_NEW = _EMPTY + 1
"""Until its value is known, the k-th new key has _NEW + k."""


class IntegerMemo:
    """It starts afresh once it holds `capacity` keys, so that memory stays bounded."""

    def __init__(self, capacity: int = 1 << 20) -> None:
        self._table, self._size, self._capacity = np.full((_FIRST_SLOTS, 2), _EMPTY), 0, capacity

    def values(self, keys: Ints, compute: Callable[[Ints], ArrayLike]) -> Ints:
        """`compute` is given one place in `keys` for each new key."""
        if self._size > self._capacity:
            self._table[:], self._size = _EMPTY, 0
        values, new, slots = self._look_up(keys)
        if len(new):
            self._table[slots, _VALUE] = _EMPTY  # for now, since `compute` may ask this memo too
            computed, places = ints(compute(new)), (values < _NEW + len(new)).nonzero()[0]
            values[places] = computed.take(values.take(places) - _NEW)
            self._add(keys[new], computed)
        return values

    def _add(self, keys: Ints, values: Ints) -> None:
        _, new, slots = self._look_up(keys)
        self._table[slots, _VALUE], self._size = values[new], self._size + len(new)

    def _look_up(self, keys: Ints) -> tuple[Ints, Ints, Ints]:
        """Each key's value; and each new key's place and slot."""
        values, new = np.empty(len(keys), np.int64), np.empty((len(keys), 2), np.int64)
        while (count := _find(keys, self._table, len(self._table) // 2 - self._size, values, new)) < 0:
            known = self._table[self._table[:, _VALUE] >= _NEW + len(keys)]
            self._table, self._size = np.full((4 * len(self._table), 2), _EMPTY), 0
            self._add(*known.T.copy())
        return values, new[:count, 0], new[:count, 1]


@compiled
def _find(keys: Ints, table: Ints, room: int, values: Ints, new: Ints) -> int:
    """Returns how many keys are new, or -1 if they lack the room."""
    count, last = 0, unsigned(len(table) - 1)
    for place in range(len(keys)):
        slot = unsigned(hashed(0, keys[place])) & last
        while (table[slot, _KEY] != keys[place]) & (table[slot, _VALUE] != _EMPTY):
            slot = slot + unsigned(1) & last
        if table[slot, _VALUE] == _EMPTY:
            if count == room:
                return -1
            table[slot, _KEY], table[slot, _VALUE] = keys[place], _NEW + count
            new[count, 0], new[count, 1], count = place, slot, count + 1
        values[place] = table[slot, _VALUE]
    return count
