"""The cheapest alignment of each row under the links that a rung allows. A link costs nothing, and an edit one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.compiled import Flags, Ints, compiled, inlined
from sn_wer.matching.grid import (
    LINK,
    PREDICTION_START,
    PREDICTION_WORDS,
    REFERENCE_START,
    REFERENCE_WORDS,
    Grid,
    Link,
    Rows,
)

# A step's move is a link or one of these.
NO_STEP, SUBSTITUTION, DELETION, INSERTION, JUMP, FINISH = 0, 7, 8, 9, 10, 11
# The columns of a step: its move, where it starts on each side, and its row among the spans, or -1.
MOVE, FROM_REFERENCE, FROM_PREDICTION, SPAN = range(4)

NO_JUMP = -1

# Among alignments with as few errors, the low bits of a cost prefer more words right, wrong words that look alike, and
# single words to spans.
_ERROR = 1 << 32
_UNREACHED = 1 << 60
_SPAN_COST = 1000
_NOT_ALIKE = 64
_FIRST_BAND = 2
_FIRST_SPAN = FINISH + 1
_EQUAL = Link.EQUAL.value


class Paths(NamedTuple):
    """Each row has room in `steps` for a step for each of its words on both sides, and for FINISH."""

    moves: Ints
    """How often each row makes each move."""
    steps: NDArray[Any]
    rows: Rows
    """Where each row's steps are."""

    @classmethod
    def empty(cls, reference: Rows, prediction: Rows) -> Self:
        starts, ends = reference.starts + prediction.starts, reference.ends + prediction.ends + 1
        steps = np.zeros((ends[-1] + 1, SPAN + 1), np.int32)
        return cls(np.zeros((len(starts), FINISH + 1), np.int64), steps, Rows(steps[:, MOVE], starts, ends))

    def copy(self) -> Self:
        steps = self.steps.copy()
        return type(self)(self.moves.copy(), steps, self.rows._replace(words=steps[:, MOVE]))

    @property
    def errors(self) -> Ints:
        return self.moves[:, SUBSTITUTION] + self.moves[:, DELETION] + self.moves[:, INSERTION]

    def times(self, move: int) -> Ints:
        return self.moves[:, move]

    def by_row(self) -> Iterator[list[list[int]]]:
        taken = self.rows.words != NO_STEP
        steps, stops = self.steps[taken].tolist(), self.rows.sums(taken).cumsum().tolist()
        return (steps[start:stop] for start, stop in pairwise([0, *stops]))


def align(
    grid: Grid,
    reference: Rows,
    rows: Flags,
    rung: Link,
    spans: Ints,
    looks: Ints,
    paths: Paths,
    jumps: Ints | None = None,
) -> None:
    """Write these rows' paths. `spans` are in the order of their cells, and `looks` is by a word's number.

    `jumps` gives, for each place where a reference's alternatives part or meet, the two places that come next.
    """
    chosen = rows.nonzero()[0]
    if len(chosen):
        starts, ends = reference.starts[chosen], reference.ends[chosen]
        cells = (grid.offsets[ends] + grid.high[ends] - grid.offsets[starts] - grid.low[starts]).max()
        costs, choices = np.empty(cells, np.int64), np.empty(cells, np.int32)
        jumps = np.empty((0, 2), np.int64) if jumps is None else jumps
        last_spans = np.searchsorted(spans[:, REFERENCE_START], ends) - 1
        moves = np.zeros((len(chosen), FINISH + 1), np.int64)
        _align(grid, starts, ends, rung.value, spans, last_spans, looks, jumps, costs, choices, paths.steps, moves)
        paths.moves[chosen] = moves


@inlined
def _bits(value: int) -> int:
    value -= value >> 1 & 0x5555555555555555
    value = (value & 0x3333333333333333) + (value >> 2 & 0x3333333333333333)
    return (value + (value >> 4) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56


@compiled
def _align(
    grid: Grid,
    starts: Ints,
    ends: Ints,
    rung: int,
    spans: Ints,
    last_spans: Ints,
    looks: Ints,
    jumps: Ints,
    costs: Ints,
    choices: Ints,
    steps: NDArray[np.int32],
    moves: Ints,
) -> None:
    reference, prediction, low, high, offsets, links = grid
    for row in range(len(starts)):
        start, end, span = starts[row], ends[row], last_spans[row]
        origin, last = offsets[start] + low[start], high[end] - 1
        # Without spans, a path strays from the diagonal by one word for two errors, so a narrow band is tried first.
        has_spans = len(jumps) or (span >= 0 and spans[span, REFERENCE_START] >= start)
        band = _UNREACHED if has_spans or low[start] < low[end] or high[start] < high[end] else _FIRST_BAND
        shifts = low[start] - start, last - end
        while True:
            below_diagonal, above_diagonal = min(shifts) - band, max(shifts) + band
            # Each cell gets the least cost of all that follows it.
            next_low, next_high = max(low[end], end + below_diagonal), high[end]
            for q in range(next_low, next_high):
                costs[offsets[end] + q - origin] = (last - q) * _ERROR
                choices[offsets[end] + q - origin] = INSERTION if q < last else FINISH
            for p in range(end - 1, start - 1, -1):
                here, below = offsets[p] - origin, offsets[p + 1] - origin
                own_low, own_high = max(low[p], p + below_diagonal), min(high[p], p + above_diagonal + 1)
                if len(jumps) and jumps[p, 0] != NO_JUMP:
                    for q in range(low[p], high[p]):
                        one, other = costs[offsets[jumps[p, 0]] + q - origin], costs[offsets[jumps[p, 1]] + q - origin]
                        costs[here + q], choices[here + q] = min(one, other), -1 - (other < one)
                    next_low, next_high = own_low, own_high
                    continue
                own_looks, after = looks[reference[p]], _UNREACHED
                for q in range(own_high - 1, own_low - 1, -1):
                    best, choice = after + _ERROR, INSERTION
                    if q >= next_low and costs[below + q] + _ERROR <= best:
                        best, choice = costs[below + q] + _ERROR, DELETION
                    if next_low <= q + 1 < next_high:
                        link, cost = links[origin + here + q], costs[below + q + 1]
                        if link <= rung:
                            if cost + link - _EQUAL <= best:
                                best, choice = cost + link - _EQUAL, link
                        elif cost + _ERROR < best:
                            other_looks = looks[prediction[q]]
                            cost += (
                                _ERROR
                                + _NOT_ALIKE
                                + _bits(own_looks ^ other_looks) // 2
                                - _bits(own_looks & other_looks)
                            )
                            if cost <= best:
                                best, choice = cost, SUBSTITUTION
                    while span >= 0 and spans[span, REFERENCE_START] == p and spans[span, PREDICTION_START] == q:
                        to_p, to_q = p + spans[span, REFERENCE_WORDS], q + spans[span, PREDICTION_WORDS]
                        if spans[span, LINK] <= rung and low[to_p] <= to_q < high[to_p]:
                            cost = costs[offsets[to_p] + to_q - origin] + _SPAN_COST + spans[span, LINK]
                            if cost < best:
                                best, choice = cost, _FIRST_SPAN + span
                        span -= 1
                    costs[here + q], choices[here + q], after = best, choice, best
                next_low, next_high = own_low, own_high
            needed = (costs[0] // _ERROR - abs(shifts[0] - shifts[1])) // 2
            if needed <= band:
                break
            band = needed

        p, q = start, low[start]
        move = NO_STEP + 1
        for step in range(p + q, end + last + 2):
            if move in (FINISH, NO_STEP):
                move = steps[step, MOVE] = NO_STEP
                continue
            move = choices[offsets[p] + q - origin]
            steps[step, FROM_REFERENCE], steps[step, FROM_PREDICTION], steps[step, SPAN] = p, q, -1
            if move >= _FIRST_SPAN:
                span = steps[step, SPAN] = move - _FIRST_SPAN
                p, q, move = p + spans[span, REFERENCE_WORDS], q + spans[span, PREDICTION_WORDS], spans[span, LINK]
            elif move < 0:
                p, move = jumps[p, -1 - move], JUMP
            else:
                p, q = p + (move != INSERTION), q + (move != DELETION)
            steps[step, MOVE] = move
            moves[row, move] += 1
