"""Plain edit distances between rows of words or of characters, by Myers's bit-parallel method.

RapidFuzz gives the same, but needs a string for each row, and on a long pair in two scripts fills the whole table.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.compiled import Ints, compiled, inlined
from sn_wer.matching.grid import Rows

_WORD = 64
_STRIP = 2 * _WORD  # the processor works on the two halves at once
_LONG_ROW = 2_000
_NARROW_BAND = 128  # of a row's length
_FAR = 1 << 40

_Codes = NDArray[np.uint32]


class Symbols(NamedTuple):
    """Rows of words or of characters."""

    codes: _Codes
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, rows: Rows) -> Self:
        return cls(rows.words.astype(np.uint32), rows.starts, rows.ends)

    @property
    def lengths(self) -> Ints:
        return self.ends - self.starts


class _Room(NamedTuple):
    masks: NDArray[np.uint64]
    """For each symbol, its places in each half of a strip."""
    rises: NDArray[np.int8]
    """How the distance changes from each column to the next, below the last strip."""
    matchable: NDArray[np.int32]
    """For each side, how many symbols from each place on could be matched at most."""


def word_distances(one: Rows, other: Rows) -> Ints:
    return distances(Symbols.of(one), Symbols.of(other))


def distances(one: Symbols, other: Symbols) -> Ints:
    longest = max(one.lengths.max(), other.lengths.max()) + 1
    room = _Room(_masks_for(one, other), np.empty(longest, np.int8), np.empty((2, longest), np.int32))
    found = np.empty(len(one.starts), np.int64)
    _distances(one, other, room, found)
    return found


def most_hits(one: Rows, other: Rows) -> Ints:
    """No alignment of a row has more equal words. For a short row this is the longest common subsequence."""
    hits, sides = np.minimum(one.lengths, other.lengths), (Symbols.of(one), Symbols.of(other))
    _common_lengths(*sides, _masks_for(*sides), hits)
    return hits


def _masks_for(one: Symbols, other: Symbols) -> NDArray[np.uint64]:
    return np.zeros((max(one.codes.max(initial=0), other.codes.max(initial=0)) + 1, 2), np.uint64)


@inlined
def _toggle(masks: NDArray[np.uint64], strip: _Codes) -> None:
    for place in range(len(strip)):
        masks[strip[place], place // _WORD] ^= np.uint64(1) << np.uint64(place % _WORD)


@inlined
def next_column(matching: Any, rising: Any, falling: Any, rise_in: Any, fall_in: Any) -> tuple[Any, Any, Any, Any]:
    """From one column's changes downwards to the next's, and the changes between the two columns."""
    one, candidates = np.uint64(1), matching | fall_in
    unchanged = ((candidates & rising) + rising) ^ rising | candidates | falling
    rise, fall = falling | ~(unchanged | rising), unchanged & rising
    rise_above = rise << one | rise_in
    return fall << one | fall_in | ~(unchanged | rise_above), rise_above & unchanged, rise, fall


@compiled
def _common_lengths(one: Symbols, other: Symbols, masks: NDArray[np.uint64], hits: Ints) -> None:
    for row in range(len(hits)):
        own = one.codes[one.starts[row] : one.ends[row]]
        if len(own) <= _WORD:
            _toggle(masks, own)
            unmatched = ~np.uint64(0)
            for symbol in other.codes[other.starts[row] : other.ends[row]]:
                matching = unmatched & masks[symbol, 0]
                unmatched = unmatched + matching | unmatched - matching
            _toggle(masks, own)
            hits[row], matched = 0, ~unmatched
            while matched:
                hits[row], matched = hits[row] + 1, matched & matched - np.uint64(1)


@inlined
def _count_matchable(own: _Codes, others: _Codes, counts: NDArray[np.uint64], matchable: NDArray[np.int32]) -> None:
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
def _distance(own: _Codes, others: _Codes, room: _Room, band: int, most: int) -> int:
    """Of the alignments that keep within `band` of the diagonal. Cells on no path within `most` edits are left out.

    The table is filled a strip of rows at a time. `left` and `right` are its values below the strip, in the columns
    `first` and `last`.
    """
    masks, rises, _ = room
    one, top_bit, columns = np.uint64(1), np.uint64(_WORD - 1), len(others)
    first = last = left = 0
    for top in range(0, len(own), _STRIP):
        strip = own[top : top + _STRIP]
        row, lowest = top + len(strip), np.uint64((len(strip) - 1) % _WORD)
        _toggle(masks, strip)
        rising, falling = lower_rising, lower_falling = ~np.uint64(0), np.uint64(0)
        right = left = left + len(strip)
        done, stop = first, min(row * columns // len(own) + band, columns)
        while done < stop:
            until = stop if most == _FAR else min(max(last, done) + _STRIP, stop)
            rises[max(last, done) : until] = 1
            symbols, changes = others[done:until], rises[done:until]
            for index in range(len(symbols)):
                rise_in, fall_in = np.uint64(changes[index] > 0), np.uint64(changes[index] < 0)
                rising, falling, rise, fall = next_column(masks[symbols[index], 0], rising, falling, rise_in, fall_in)
                if len(strip) > _WORD:
                    lower_rising, lower_falling, rise, fall = next_column(
                        masks[symbols[index], 1], lower_rising, lower_falling, rise >> top_bit, fall >> top_bit
                    )
                change: Any = np.int64(rise >> lowest & one) - np.int64(fall >> lowest & one)
                changes[index], right = change, right + change
            done = until
            if (
                most < _FAR
                and right + _still_to_come(room, len(own) - row, columns - done, row, done) > most + 2 * _STRIP
            ):
                break
        _toggle(masks, strip)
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
