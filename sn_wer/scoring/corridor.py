"""Which words may face each other: all of them in a short row, and in a long one those near a cheapest alignment.

That alignment comes from Myers's bit-parallel edit distance in Hyyrö's form, which needs only a mask of the places that
a word matches. Edit-distance libraries assume that matching is equality, and "kam" equals neither कम nor काम.
"""

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.compiled import Ints, compiled, ranges, starts_of
from sn_wer.matching.grid import Grid, Link, Rows
from sn_wer.matching.linker import Linker
from sn_wer.scoring.distances import next_column

LONGEST_SHORT_ROW = 200
MARGIN = 24
"""A corridor reaches this many words to either side, on both texts."""

# Only one column in so many is kept, and the rest are computed again, so that memory stays near linear.
_COLUMNS_PER_BLOCK = 512

_Bits = NDArray[np.uint64]


def grid_for(reference: Rows, prediction: Rows, linker: Linker, *, whole: bool = False) -> Grid:
    low, high = prediction.faced_by(reference)
    is_long = np.minimum(reference.lengths, prediction.lengths) > LONGEST_SHORT_ROW
    for row in () if whole else is_long.nonzero()[0].tolist():
        words, others = reference.row(row), prediction.row(row)
        places = np.arange(len(words) + 1)
        matched = _matches(words, others, linker)
        anchors = (matched >= 0).nonzero()[0]
        # The line passes both corners of each match.
        xs = np.concatenate(([0], np.column_stack((anchors, anchors + 1)).ravel(), [len(words)]))
        ys = np.concatenate(([0], np.column_stack((matched[anchors], matched[anchors] + 1)).ravel(), [len(others)]))
        earliest, latest = (
            np.interp(places + shift, xs, ys, left=0, right=len(others)).astype(np.int64) for shift in (-MARGIN, MARGIN)
        )
        own = slice(reference.starts[row], reference.ends[row] + 1)
        low[own] = prediction.starts[row] + np.maximum(earliest - MARGIN, 0)
        high[own] = prediction.starts[row] + np.minimum(latest + MARGIN, len(others)) + 1
    return Grid.within(reference.words, prediction.words, low, high)


def _matches(reference: Ints, prediction: Ints, linker: Linker) -> Ints:
    """For each reference word, the place of its match in a cheapest alignment under SN-WER's links, or -1."""
    words, word_at, counts = np.unique(reference, return_inverse=True, return_counts=True)
    others, other_at = np.unique(prediction, return_inverse=True)
    related_others, related_words = linker.related_places(others, words, Link.SCRIPT)
    options = np.searchsorted(related_others, np.arange(len(others) + 1))
    # A frequent word has its mask ready, and a rare one a list of its places.
    blocks = (len(reference) + 63) // 64
    frequent = (counts > blocks // 4).nonzero()[0]
    places, bounds = word_at.argsort(kind="stable"), np.append(starts_of(counts), len(reference))
    ready, ready_at = np.zeros((len(frequent), blocks), np.uint64), np.full(len(words), -1)
    ready_at[frequent] = np.arange(len(frequent))
    own = places[ranges(bounds[frequent], counts[frequent])]
    np.bitwise_or.at(ready, (ready_at[word_at[own]], own >> 6), np.uint64(1) << (own & 63).astype(np.uint64))

    def columns_from(first: _Bits, start: int, stop: int, rows: int) -> _Bits:
        columns = np.zeros((stop - start + 1, 3, (rows + 63) // 64), np.uint64)
        columns[0] = first[:, : columns.shape[2]]
        _advance(columns, other_at[start:stop], options, related_words, places, bounds, ready, ready_at)
        return columns

    starts = range(0, len(prediction), _COLUMNS_PER_BLOCK)
    checkpoints = [np.zeros((3, blocks), np.uint64)]
    checkpoints[0][_RISING] = ~np.uint64(0)
    for start in starts[:-1]:
        checkpoints.append(columns_from(checkpoints[-1], start, start + _COLUMNS_PER_BLOCK, len(reference))[-1].copy())
    matched, row, column = np.full(len(reference), -1), len(reference), len(prediction)
    for start in reversed(starts):
        row = _trace_back(columns_from(checkpoints.pop(), start, column, row), row, start, matched)
        column = start
    return matched


# The bits of a column: the rows where the distance rises, where it falls, and where the words match.
_RISING, _FALLING, _MATCHING = range(3)


@compiled
def _advance(
    columns: _Bits, words: Ints, options: Ints, related: Ints, places: Ints, bounds: Ints, ready: _Bits, ready_at: Ints
) -> None:
    one, top, blocks = np.uint64(1), np.uint64(63), columns.shape[2]
    for column in range(len(words)):
        before, after = columns[column], columns[column + 1]
        for option in range(options[words[column]], options[words[column] + 1]):
            word = related[option]
            if ready_at[word] >= 0:
                for block in range(blocks):
                    after[_MATCHING, block] |= ready[ready_at[word], block]
            else:
                for place in places[bounds[word] : bounds[word + 1]]:
                    if place >> 6 < blocks:
                        after[_MATCHING, place >> 6] |= one << np.uint64(place & 63)
        rise_in, fall_in = one, np.uint64(0)
        for block in range(blocks):
            after[_RISING, block], after[_FALLING, block], rise, fall = next_column(
                after[_MATCHING, block], before[_RISING, block], before[_FALLING, block], rise_in, fall_in
            )
            rise_in, fall_in = rise >> top, fall >> top


@compiled
def _trace_back(columns: _Bits, row: int, start: int, matched: Ints) -> int:
    column = len(columns) - 1
    while row and column:
        block, bit = (row - 1) >> 6, np.uint64(1) << np.uint64((row - 1) & 63)
        if columns[column, _MATCHING, block] & bit:
            row, column = row - 1, column - 1
            matched[row] = start + column
        elif columns[column, _RISING, block] & bit:
            row -= 1
        else:
            column -= 1
            row -= not columns[column, _FALLING, block] & bit
    return row
