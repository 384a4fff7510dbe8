"""The cheapest alignment of each row on a rung. An edit costs one, and a link costs the errors that are left in it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.arrays.compiled import compiled, count_bits, inlined, unsigned
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.link import (
    ERRORS,
    LINK,
    LONGEST_SPAN,
    PREDICTION_START,
    PREDICTION_WORDS,
    REFERENCE_START,
    REFERENCE_WORDS,
    Link,
    Portion,
)

# A step's move is a link or one of these.
NO_STEP = 0
SUBSTITUTION, DELETION, INSERTION, JUMP, FINISH = range(max(Link) + 1, max(Link) + 6)
# The columns of a step: its move, where it starts on each side, and its row among the spans, or -1.
MOVE, FROM_REFERENCE, FROM_PREDICTION, SPAN = range(4)

NO_JUMP = -1

# Among alignments with as few errors, the low bits of a cost prefer more words right, wrong words that look alike, and
# single words to spans.
_ERROR = 1 << 36
_UNREACHED = 1 << 60
_SPAN_COST = 1000  # for each word after the first, so that of two spans the shorter is preferred
_NOT_ALIKE = 64
_FIRST_BAND = 2
_FIRST_SPAN = FINISH + 1
_EQUAL = Link.EQUAL.value


def edit_in(wrong: Portion) -> int:
    return SUBSTITUTION if wrong.reference and wrong.prediction else DELETION if wrong.reference else INSERTION


class Paths(NamedTuple):
    """Each row has room in `steps` for a step for each of its words on both sides, and for FINISH."""

    moves: Ints
    """For each move, how often each row makes it. NO_STEP's line holds the errors within spans."""
    steps: NDArray[Any]
    rows: Rows
    """Where each row's steps are."""

    @classmethod
    def empty(cls, reference: Rows, prediction: Rows) -> Self:
        starts, ends = reference.starts + prediction.starts, reference.ends + prediction.ends + 1
        steps = np.zeros((ends[-1] + 1, SPAN + 1), np.int32)
        return cls(np.zeros((FINISH + 1, len(starts)), np.int64), steps, Rows(steps[:, MOVE], starts, ends))

    def copy(self) -> Self:
        steps = self.steps.copy()
        return type(self)(self.moves.copy(), steps, self.rows._replace(words=steps[:, MOVE]))

    @property
    def errors(self) -> Ints:
        return self.times(SUBSTITUTION) + self.times(DELETION) + self.times(INSERTION) + self.errors_in_spans

    @property
    def errors_in_spans(self) -> Ints:
        return self.times(NO_STEP)

    def times(self, move: int) -> Ints:
        return self.moves[move]  # type: ignore[no-any-return]

    def unmatched(self, grid: Grid) -> tuple[Flags, Flags]:
        """For paths with no spans. The words of a reference's other alternatives are among them."""
        sides = np.ones(len(grid.reference), np.bool_), np.ones(len(grid.prediction), np.bool_)
        _mark_matched(self.steps, *sides)
        return sides

    def by_row(self) -> Iterator[list[list[int]]]:
        """Each step's place among all the steps, its move, and where it starts on each side."""
        taken = self.rows.words != NO_STEP
        steps = np.column_stack((taken.nonzero()[0], self.steps[taken, :SPAN])).tolist()
        stops = self.rows.sums(taken).cumsum().tolist()
        return (steps[start:stop] for start, stop in pairwise([0, *stops]))


class Aligner:
    """`looks` is by a word's number.

    `jumps` gives, for each place where a reference's alternatives part or meet, the two places that come next.
    """

    def __init__(self, grid: Grid, reference: Rows, looks: Ints, jumps: Ints | None = None) -> None:
        self._grid, self._reference, self._looks = grid, reference, looks
        self._jumps = np.empty((0, 2), np.int64) if jumps is None else jumps
        self._furthest_jump = int((self._jumps.T - np.arange(len(self._jumps))).max(initial=0))
        self._widest = int((grid.high - grid.low).max())

    def align(self, rows: Flags, rung: Link, spans: Ints, paths: Paths) -> None:
        """Write these rows' paths. `spans` are in the order of their cells."""
        grid, chosen = self._grid, rows.nonzero()[0]
        starts, ends = self._reference.starts[chosen], self._reference.ends[chosen]
        cells = int((grid.offsets[ends] + grid.high[ends] - grid.first_cells(starts)).max())
        kept = min((max(LONGEST_SPAN if len(spans) else 1, self._furthest_jump) + 2) * self._widest, cells)
        table = _Table(np.empty(1 << kept.bit_length(), np.int64), np.empty(cells, np.int32))
        last_spans = np.searchsorted(spans[:, REFERENCE_START], ends) - 1
        moves = np.zeros((len(chosen), FINISH + 1), np.int64)
        _align(grid, starts, ends, rung.value, spans, last_spans, self._looks, self._jumps, table, paths.steps, moves)
        paths.moves[:, chosen] = moves.T


@compiled
def _mark_matched(steps: NDArray[np.int32], is_wrong: Flags, is_other_wrong: Flags) -> None:
    for step in steps:
        if NO_STEP < step[MOVE] < SUBSTITUTION:
            is_wrong[unsigned(step[FROM_REFERENCE])] = is_other_wrong[unsigned(step[FROM_PREDICTION])] = False


class _Table(NamedTuple):
    """For each cell of a row, the least cost of all that follows it, and the move that starts that."""

    costs: Ints
    """A ring, whose size is a power of two. A cell is overwritten once no span can reach it."""
    choices: NDArray[np.int32]


@inlined
def _fill(
    grid: Grid,
    start: int,
    end: int,
    band: int,
    rung: int,
    spans: Ints,
    span: int,
    looks: Ints,
    jumps: Ints,
    table: _Table,
) -> None:
    """The cells within `band` of the diagonals through the row's two corners. `span` is the row's last."""
    (reference, prediction, low, high, offsets, links), (costs, choices) = grid, table
    origin, last, ring = offsets[start] + low[start], high[end] - 1, unsigned(len(costs) - 1)
    leftmost, rightmost = min(low[start] - start, last - end) - band, max(low[start] - start, last - end) + band
    own_low, own_high = max(low[end], end + leftmost), high[end]
    for q in range(own_low, own_high):
        costs[unsigned(offsets[end] + q - origin) & ring] = (last - q) * _ERROR
        choices[offsets[end] + q - origin] = INSERTION if q < last else FINISH
    for p in range(end - 1, start - 1, -1):
        here, below, next_low, next_high = offsets[p] - origin, offsets[p + 1] - origin, own_low, own_high
        own_low, own_high = max(low[p], p + leftmost), min(high[p], p + rightmost + 1)
        if len(jumps) and jumps[p, 0] != NO_JUMP:
            for q in range(own_low, own_high):
                near, far = jumps[p, 0], jumps[p, 1]
                one = costs[unsigned(offsets[near] + q - origin) & ring] if q >= low[near] else _UNREACHED
                other = costs[unsigned(offsets[far] + q - origin) & ring] if q >= low[far] else _UNREACHED
                costs[unsigned(here + q) & ring], choices[here + q] = min(one, other), -1 - (other < one)
            continue
        own_looks, best = looks[reference[p]], _UNREACHED
        span_start = spans[span, PREDICTION_START] if span >= 0 and spans[span, REFERENCE_START] == p else -1
        diagonal = costs[unsigned(below + own_high) & ring] if next_low <= own_high < next_high else _UNREACHED
        for q in range(own_high - 1, own_low - 1, -1):
            link: Any = np.int64(links[unsigned(origin + here + q)])
            other_looks = looks[unsigned(prediction[unsigned(q)])]
            unlike = _NOT_ALIKE + (count_bits(own_looks ^ other_looks) >> 1) - count_bits(own_looks & other_looks)
            facing = diagonal + (link - _EQUAL if link <= rung else _ERROR + unlike)
            diagonal = costs[unsigned(below + q) & ring] if q >= next_low else _UNREACHED
            choice = DELETION if diagonal <= best else INSERTION
            best = min(best, diagonal) + _ERROR
            choice, best = (link if link <= rung else SUBSTITUTION) if facing <= best else choice, min(facing, best)
            while q == span_start:
                to_p, to_q = p + spans[span, REFERENCE_WORDS], q + spans[span, PREDICTION_WORDS]
                if spans[span, LINK] <= rung and low[to_p] <= to_q < high[to_p]:
                    cost = costs[unsigned(offsets[to_p] + to_q - origin) & ring] + spans[span, ERRORS] * _ERROR
                    cost += (to_p - p + to_q - q - 1) * _SPAN_COST + spans[span, LINK]
                    if cost < best:
                        best, choice = cost, _FIRST_SPAN + span
                span -= 1
                span_start = spans[span, PREDICTION_START] if span >= 0 and spans[span, REFERENCE_START] == p else -1
            costs[unsigned(here + q) & ring], choices[unsigned(here + q)] = best, choice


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
    table: _Table,
    steps: NDArray[np.int32],
    moves: Ints,
) -> None:
    _, _, low, high, offsets, _ = grid
    for row in range(len(starts)):
        start, end, span = starts[row], ends[row], last_spans[row]
        origin, last = offsets[start] + low[start], high[end] - 1
        # Without spans, a path strays from the diagonal by one word for two errors, so a narrow band is tried first.
        has_spans = len(jumps) or (span >= 0 and spans[span, REFERENCE_START] >= start)
        is_corridor = low[start] < low[end] or high[start] < high[end]
        band, needed = -1, _UNREACHED if has_spans or is_corridor else _FIRST_BAND
        while band < needed:
            band = needed
            _fill(grid, start, end, band, rung, spans, span, looks, jumps, table)
            needed = (table.costs[0] // _ERROR - abs(last - low[start] - (end - start))) // 2

        p, q = start, low[start]
        move = NO_STEP + 1
        for step in range(p + q, end + last + 2):
            if move in (FINISH, NO_STEP):
                move = steps[step, MOVE] = NO_STEP
                continue
            move = table.choices[offsets[p] + q - origin]
            steps[step, FROM_REFERENCE], steps[step, FROM_PREDICTION], steps[step, SPAN] = p, q, -1
            if move >= _FIRST_SPAN:
                span = steps[step, SPAN] = move - _FIRST_SPAN
                moves[row, NO_STEP] += spans[span, ERRORS]
                p, q, move = p + spans[span, REFERENCE_WORDS], q + spans[span, PREDICTION_WORDS], spans[span, LINK]
            elif move < 0:
                p, move = jumps[p, -1 - move], JUMP
            else:
                p, q = p + (move != INSERTION), q + (move != DELETION)
            steps[step, MOVE] = move
            moves[row, move] += 1
