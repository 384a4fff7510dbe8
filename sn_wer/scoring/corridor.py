"""Which words may face each other: all of them in a short row, and in a long one those near a cheapest alignment.

That alignment comes from the bit-parallel edit distance, which needs only a mask of the places that a word matches.
Edit-distance libraries assume that matching is equality, and "kam" equals neither कम nor काम.
"""

from typing import NamedTuple, Self

import numpy as np

from sn_wer.matching.compiled import Ints, compiled, grouped, inlined
from sn_wer.matching.grid import Grid, Link, Rows
from sn_wer.matching.linker import Linker
from sn_wer.scoring.bit_columns import (
    BLOCK,
    FALLING,
    MATCHING,
    RISING,
    Bits,
    Changes,
    bit_at,
    next_column,
    start_strip,
    sweep_tall,
)

LONGEST_SHORT_ROW = 200
MARGIN = 24
"""A corridor reaches this many words to either side, on both texts."""

# Only one column in so many is kept, and the rest are computed again, so that memory stays near linear.
_STRETCH = 16 * BLOCK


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


class _Partners(NamedTuple):
    """For each distinct word of one side, those of the other that it links to."""

    starts: Ints
    words: Ints

    @classmethod
    def of(cls, words: Ints, others: Ints, count: int) -> Self:
        order, starts = grouped(words, count)
        return cls(starts, others[order])


def _matches(reference: Ints, prediction: Ints, linker: Linker) -> Ints:
    """For each reference word, the place of its match in a cheapest alignment under SN-WER's links, or -1."""
    (words, word_at), (others, other_at) = (np.unique(side, return_inverse=True) for side in (reference, prediction))
    linked, other_linked = linker.related_places(words, others, Link.SCRIPT)
    starts = range(0, len(prediction), _STRETCH)
    kept = np.ones((len(starts), len(reference)), np.int8)
    masks, column = (np.zeros((size, _STRETCH // BLOCK), np.uint64) for size in (len(words), MATCHING + 1))
    _keep_columns(word_at, other_at, _Partners.of(other_linked, linked, len(others)), masks, column, kept)

    partners = _Partners.of(linked, other_linked, len(words))
    matched, row = np.full(len(reference), -1), len(reference)
    for start, changes in zip(reversed(starts), kept[::-1], strict=True):
        # The stretch can make up for a row that does not rise in the kept column only so often, which bounds the path.
        top = row - (1 - changes[:row][::-1]).cumsum().searchsorted(2 * _STRETCH, "right")
        stretch, blocks = other_at[start : start + _STRETCH], (row - top + BLOCK - 1) // BLOCK
        slots = np.full(len(others), len(stretch))
        slots[stretch] = np.arange(len(stretch))
        columns = np.zeros((len(stretch) + 1, MATCHING + 1, blocks), np.uint64)
        _fill(columns, changes[top:row], word_at[top:row], partners, slots, stretch)
        row = top + _trace_back(columns, slots[stretch], row - top, start, matched[top:])
    return matched


@inlined
def _toggle_partners(masks: Bits, stretch: Ints, partners: _Partners) -> None:
    for place in range(len(stretch)):
        for word in partners.words[partners.starts[stretch[place]] : partners.starts[stretch[place] + 1]]:
            masks[word, place // BLOCK] ^= bit_at(place)


@compiled
def _keep_columns(
    reference: Ints, prediction: Ints, partners: _Partners, masks: Bits, column: Bits, kept: Changes
) -> None:
    """How the distance changes down the column before each stretch. A stretch is a strip of the table on its side."""
    size = masks.shape[1] * BLOCK
    for index in range(1, len(kept)):
        stretch = prediction[(index - 1) * size : index * size]
        for place in range(len(reference)):
            kept[index, place] = kept[index - 1, place]
        _toggle_partners(masks, stretch, partners)
        start_strip(column)
        sweep_tall(masks, size, column, reference, kept[index])
        _toggle_partners(masks, stretch, partners)


@compiled
def _fill(columns: Bits, changes: Changes, rows: Ints, partners: _Partners, slots: Ints, stretch: Ints) -> None:
    """A word of the stretch has its matches in the column of its slot. The last slot is for all other words."""
    for place in range(len(rows)):
        if changes[place]:
            columns[0, RISING if changes[place] > 0 else FALLING, place // BLOCK] |= bit_at(place)
        for word in partners.words[partners.starts[rows[place]] : partners.starts[rows[place] + 1]]:
            columns[slots[word], MATCHING, place // BLOCK] |= bit_at(place)
    top = np.uint64(BLOCK - 1)
    for column in range(len(stretch)):
        before, after, matching = columns[column], columns[column + 1], columns[slots[stretch[column]], MATCHING]
        rise_in, fall_in = np.uint64(1), np.uint64(0)
        for block in range(len(matching)):
            after[RISING, block], after[FALLING, block], rise, fall = next_column(
                matching[block], before[RISING, block], before[FALLING, block], rise_in, fall_in
            )
            rise_in, fall_in = rise >> top, fall >> top


@compiled
def _trace_back(columns: Bits, slots: Ints, row: int, start: int, matched: Ints) -> int:
    column = len(columns) - 1
    while row and column:
        block, bit = (row - 1) // BLOCK, bit_at(row - 1)
        if columns[slots[column - 1], MATCHING, block] & bit:
            row, column = row - 1, column - 1
            matched[row] = start + column
        elif columns[column, RISING, block] & bit:
            row -= 1
        else:
            column -= 1
            row -= not columns[column, FALLING, block] & bit
    return row
