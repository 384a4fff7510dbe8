"""Propose the spans that may be the same words spaced otherwise. The spacing source then judges those that matter.

The tables accept a slip here and there, so no comparison of sounds is sure to pass all that they do. Most true splits
start with their first part's consonants, and sound near. Any other span is sought only among the words that SN-WER
counts as wrong.
"""

import numpy as np

from sn_wer.matching.arrays.compiled import compiled, filled, unsigned
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.arrays.vocabulary import END, FORK
from sn_wer.matching.link import (
    ERRORS,
    LONGEST_SPAN,
    PREDICTION_START,
    PREDICTION_WORDS,
    REFERENCE_START,
    REFERENCE_WORDS,
    SPAN_COLUMNS,
)
from sn_wer.matching.sound_filter.cells import SPELLING, Cell, add_pairs, add_runs, may_start
from sn_wer.matching.sound_filter.distance import KnownSounds, known_sounds
from sn_wer.matching.sound_filter.shapes import Shapes
from sn_wer.matching.source import Facing

ANY_NUMBER_OF_ERRORS = 1 << 40

_UNREACHED = 1 << 50
_PLACES_AHEAD = 1 << LONGEST_SPAN.bit_length()


def proposed_spans(shapes: Shapes, facing: Facing) -> Ints:
    """In the order of their cells.

    Only a path with fewer errors than its row has now matters, so a cell that no such path reaches is passed over. A
    row that would have no such path even with every span true gets none, and its `facing.errors` become 0.
    """
    grid, reference, rows = facing.grid, facing.sides[0], facing.errors.nonzero()[0]
    bounds = reference.starts[rows], reference.ends[rows], facing.errors[rows] - 1, np.zeros_like(rows)
    fewest = np.empty((_PLACES_AHEAD, (grid.high[bounds[1]] - grid.low[bounds[0]]).max(initial=0) + 1), np.int64)
    known = known_sounds(shapes, grid.reference, grid.prediction)

    def find(spans: Ints) -> int:
        fewest[:] = _UNREACHED
        return _find_spans(known, grid, bounds, facing.is_wrong, facing.spans, fewest, spans)

    spans = filled(find, len(grid.reference) + len(grid.links) // 16 + 100, SPAN_COLUMNS)
    facing.errors[rows] *= bounds[-1]
    return spans


@compiled
def _find_spans(
    known: KnownSounds,
    grid: Grid,
    bounds: tuple[Ints, Ints, Ints, Ints],
    is_wrong: tuple[Flags, Flags],
    others: Ints,
    fewest: Ints,
    spans: Ints,
) -> int:
    """`fewest` has the least errors that lead to each cell, for the next few words of the reference."""
    reference, prediction, low, high, offsets, links = grid
    (starts, ends, most_errors, may_improve), count, other_span = bounds, 0, 0
    for row in range(len(starts)):
        origin, first_span, errors, most = low[starts[row]], count, 0, most_errors[row]
        fewest[starts[row] % _PLACES_AHEAD, 0] = 0
        nearest = furthest = origin  # the bounds of the cells that are reached
        last_landing = starts[row]
        for p in range(starts[row], ends[row] + 1):
            word, errors, is_first = reference[p], _UNREACHED, p >= last_landing
            here, below = fewest[p % _PLACES_AHEAD], fewest[(p + 1) % _PLACES_AHEAD]
            for q in range(max(low[p], nearest), high[p]):
                place = unsigned(q - origin)
                errors, here[place] = min(errors + 1, here[place]), _UNREACHED
                if errors > most and q >= furthest:
                    break
                if errors > most or p == ends[row]:
                    continue
                nearest, furthest, is_first = q if is_first else nearest, max(furthest, q + 1), False
                below[place] = min(below[place], errors + 1)
                other, is_linked = prediction[unsigned(q)], links[unsigned(offsets[p] + q)] <= SPELLING
                if other == END:
                    continue
                below[unsigned(q - origin + 1)] = min(below[unsigned(q - origin + 1)], errors + (not is_linked))
                before, first_other = count, other_span
                while other_span < len(others) and others[other_span, REFERENCE_START] <= p:
                    if others[other_span, REFERENCE_START] == p and others[other_span, PREDICTION_START] > q:
                        break
                    other_span += 1
                is_open = is_wrong[0][unsigned(p)] | is_wrong[1][unsigned(q)] | is_linked
                if (word > FORK) & (word != other) and (
                    is_open
                    or may_start(known.shapes, unsigned(word), unsigned(other))
                    | may_start(known.shapes, unsigned(other), unsigned(word))
                ):
                    cell = Cell(grid, is_wrong, p, q, errors < most)
                    count = add_runs(known, cell, True, spans, add_runs(known, cell, False, spans, count))
                    count = count if is_linked else add_pairs(known, cell, spans, count)
                if count > len(spans):
                    return 2 * count
                if count == before and other_span == first_other:
                    continue
                for index in range(other_span - first_other + count - before):
                    is_own = index < count - before
                    span = spans[before + index] if is_own else others[first_other + index - (count - before)]
                    if span[REFERENCE_START] == p and span[PREDICTION_START] == q and errors + span[ERRORS] <= most:
                        to_p, to_q = p + span[REFERENCE_WORDS], q + span[PREDICTION_WORDS]
                        after = to_p % _PLACES_AHEAD, to_q - origin
                        fewest[after] = min(fewest[after], errors + span[ERRORS])
                        last_landing, furthest = max(last_landing, to_p), max(furthest, to_q)
            if is_first:  # no cell is reached, here or further on
                break
        count, may_improve[row] = count if errors <= most else first_span, errors <= most
        if low[ends[row]] > origin or high[starts[row]] < high[ends[row]]:  # steps out of a corridor left their marks
            for ahead in range(_PLACES_AHEAD):
                for column in range(fewest.shape[1]):
                    fewest[ahead, column] = _UNREACHED
    return count
