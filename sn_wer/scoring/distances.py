"""Plain edit distances between rows of words or of characters.

RapidFuzz gives the same, but needs a string for each row, and on a long pair in two scripts fills the whole table.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.arrays.bit_columns import (
    BLOCK,
    MATCHING,
    Bits,
    Changes,
    start_strip,
    sweep_low,
    sweep_tall,
    toggle,
)
from sn_wer.matching.arrays.compiled import compiled, inlined
from sn_wer.matching.arrays.integers import Codes, Ints
from sn_wer.matching.arrays.rows import Rows

_LOW, _LEAST_TALL, _TALLEST = 2, 8, 32  # the blocks of a strip
_LONG_ROW = 2_000
_NARROW_BAND = 128  # of a row's length
_FAR = 1 << 40


class Symbols(NamedTuple):
    """Rows of words or of characters."""

    codes: Codes
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, rows: Rows) -> Self:
        return cls(rows.words.astype(np.uint32), rows.starts, rows.ends)

    @property
    def lengths(self) -> Ints:
        return self.ends - self.starts


class _Room(NamedTuple):
    masks: Bits
    column: Bits
    rises: Changes
    """How the distance changes from each column to the next, below the last strip."""
    matchable: NDArray[np.int32]
    """For each side, how many symbols from each place on could be matched at most."""


def word_distances(one: Rows, other: Rows) -> Ints:
    return distances(Symbols.of(one), Symbols.of(other))


def distances(one: Symbols, other: Symbols) -> Ints:
    longest = max(one.lengths.max(), other.lengths.max()) + 1
    blocks = _TALLEST if np.minimum(one.lengths, other.lengths).max() > _LONG_ROW else _LOW
    if blocks == _TALLEST:
        codes = renumbered(one.codes, other.codes)
        one, other = one._replace(codes=codes[0]), other._replace(codes=codes[1])
    masks = np.zeros((max(one.codes.max(initial=0), other.codes.max(initial=0)) + 1, blocks), np.uint64)
    column = np.empty((MATCHING + 1, blocks), np.uint64)
    room = _Room(masks, column, np.empty(longest, np.int8), np.empty((2, longest), np.int32))
    found = np.empty(len(one.starts), np.int64)
    _distances(one, other, room, found)
    return found


def renumbered(one: NDArray[np.integer], other: NDArray[np.integer]) -> tuple[Codes, Codes]:
    """With few and small numbers: 0 and 1 for what only one side has, and then the commonest first."""
    size = max(one.max(initial=0), other.max(initial=0)) + 1
    counts = np.bincount(one, minlength=size), np.bincount(other, minlength=size)
    shared = np.logical_and(*counts).nonzero()[0]
    numbers = (counts[0] == 0).astype(np.uint32)
    numbers[shared[(-counts[1][shared]).argsort()]] = np.arange(2, len(shared) + 2)
    return numbers.take(one), numbers.take(other)


@inlined
def _count_matchable(own: Codes, others: Codes, counts: Bits, matchable: NDArray[np.int32]) -> None:
    for symbol in others:
        counts[symbol] += np.uint64(1)
    matchable[len(own)] = 0
    for place in range(len(own) - 1, -1, -1):
        is_left = counts[own[place]] > 0
        matchable[place] = matchable[place + 1] + is_left
        counts[own[place]] -= np.uint64(is_left)
    for symbol in others:
        counts[symbol] = 0


@inlined
def _still_to_come(room: _Room, rows_left: int, columns_left: int, row: int, column: int) -> int:
    """The fewest edits that can follow a cell."""
    return max(rows_left, columns_left) - min(room.matchable[0, row], room.matchable[1, column])  # type: ignore[no-any-return]


@inlined
def _distance(own: Codes, others: Codes, room: _Room, band: int, most: int) -> int:
    """Of the alignments that keep within `band` of the diagonal. Cells on no path within `most` edits are left out.

    The table is filled a strip of rows at a time. `left` and `right` are its values below the strip, in the columns
    `first` and `last`.
    """
    masks, column, rises, _ = room
    columns, first, last, left, row = len(others), 0, 0, 0, 0
    while row < len(own):
        blocks = min((len(own) - row) // BLOCK, masks.shape[1])
        blocks = blocks if blocks >= _LEAST_TALL else _LOW
        strip = own[row : row + blocks * BLOCK]
        row += len(strip)
        toggle(masks, strip)
        start_strip(column)
        right = left = left + len(strip)
        done, stop = first, min(row * columns // len(own) + band, columns)
        while done < stop:
            until = stop if most == _FAR else min(max(last, done) + blocks * BLOCK, stop)
            symbols, changes, unvisited = others[done:until], rises[done:until], rises[max(last, done) : until]
            for index in range(len(unvisited)):
                unvisited[index] = 1
            if blocks == _LOW:
                sweep_low(masks, len(strip), column, symbols, changes)
            else:
                sweep_tall(masks, len(strip), column, symbols, changes)
            for index in range(len(changes)):
                right += changes[index]
            done = until
            least = right - 2 * len(strip)  # a path may cross this column anywhere in the strip
            if most < _FAR and least + _still_to_come(room, len(own) - row, columns - done, row, done) > most:
                break
        toggle(masks, strip)
        last = done
        if row == len(own):
            return right + columns - last
        while first < last and (
            first < row * columns // len(own) - band
            or (most < _FAR and left + _still_to_come(room, len(own) - row, columns - first, row, first) > most)
        ):
            left, first = left + rises[first], first + 1
        while (
            most < _FAR
            and first < last
            and right + _still_to_come(room, len(own) - row, columns - last, row, last) > most
        ):
            right, last = right - rises[last - 1], last - 1
    return columns


@compiled
def _distances(one: Symbols, other: Symbols, room: _Room, found: Ints) -> None:
    for row in range(len(found)):
        own, others = one.codes[one.starts[row] : one.ends[row]], other.codes[other.starts[row] : other.ends[row]]
        shorter, before, after = min(len(own), len(others)), 0, 0
        while before < shorter and own[before] == others[before]:
            before += 1
        while before + after < shorter and own[len(own) - 1 - after] == others[len(others) - 1 - after]:
            after += 1
        own, others = own[before : len(own) - after], others[before : len(others) - after]
        is_long, most = min(len(own), len(others)) > _LONG_ROW, _FAR
        if is_long:
            _count_matchable(own, others, room.masks[:, 0], room.matchable[0])
            _count_matchable(others, own, room.masks[:, 0], room.matchable[1])
        # A long row is first aligned near its diagonal, which bounds the cells that the true distance needs.
        for is_first_of_two in range(is_long, -1, -1):
            most = _distance(own, others, room, len(others) // _NARROW_BAND if is_first_of_two else _FAR, most)
        found[row] = most
