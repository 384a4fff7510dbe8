"""Which words may face each other: all of them in a short row, and in a long one those in a corridor.

The corridor holds a cheapest alignment under SN-WER's links, and narrows only where rare words confirm it. That
alignment comes from the bit-parallel edit distance, which needs only a mask of the places that a word matches.
Edit-distance libraries assume that matching is equality, and "kam" equals neither कम nor काम.
"""

from typing import NamedTuple, Self

import numpy as np

from sn_wer.errors import InputError
from sn_wer.matching.arrays.bit_columns import (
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
from sn_wer.matching.arrays.compiled import compiled, inlined
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints, grouped, ints, starts_of
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import FORK
from sn_wer.matching.link import Link
from sn_wer.matching.linker import Linker

LONGEST_SHORT_ROW = 200
MARGIN = 12
"""A corridor reaches at least this many words to either side, on both texts."""
ANCHORS = 8
"""It also reaches back and forth past this many anchors: matched words that the reference has nowhere else nearby."""
MOST_CELLS, MOST_CELLS_WITH_ALTERNATIVES = 4_000_000, 20_000_000
"""With few anchors, a corridor is as wide as this allows."""

_NEARBY = 500
# Only one column in so many is kept, and the rest are computed again, so that memory stays near linear.
_STRETCH = 16 * BLOCK


def grid_for(reference: Rows, prediction: Rows, linker: Linker, rung: Link, jumps: Ints | None) -> Grid:
    low, high = prediction.faced_by(reference)
    for row in (np.minimum(reference.lengths, prediction.lengths) > LONGEST_SHORT_ROW).nonzero()[0].tolist():
        own, others = slice(reference.starts[row], reference.ends[row] + 1), prediction.row(row)
        if jumps is None:
            bounds = _corridor(reference.row(row), others, linker, rung, MOST_CELLS)
        else:
            bounds = _corridor_of_alternatives(reference.words[own], jumps[own] - own.start, others, linker, rung)
        low[own], high[own] = prediction.starts[row] + bounds
    return Grid.within(reference.words, prediction.words, low, high)


def _corridor(words: Ints, others: Ints, linker: Linker, rung: Link, cells: int) -> Ints:
    """For each place in the reference, and for its end: the first place that it faces, and the one past the last."""
    places, matched = np.arange(len(words) + 1), _matches(words, others, linker, rung)
    hits = (matched >= 0).nonzero()[0]
    # The line passes both corners of each match.
    xs = np.concatenate(([0], np.column_stack((hits, hits + 1)).ravel(), [len(words)]))
    ys = np.concatenate(([0], np.column_stack((matched[hits], matched[hits] + 1)).ravel(), [len(others)]))
    earliest, latest = (
        np.interp(places + shift, xs, ys, left=0, right=len(others)).astype(np.int64) + shift
        for shift in (-MARGIN, MARGIN)
    )
    anchors = hits[_is_rare(words)[hits]]
    ends, passed = np.pad(matched[anchors], ANCHORS, constant_values=(0, len(others))), anchors.searchsorted(places)
    reach = cells // len(places)
    low = np.clip(ends[passed], earliest - reach, earliest)
    high = np.clip(ends[passed + 2 * ANCHORS - 1], latest, latest + reach)
    return ints((np.maximum(low, 0), np.minimum(high, len(others)) + 1))


def _is_rare(words: Ints) -> Flags:
    order = words.argsort(kind="stable")
    recurs = (np.diff(words[order]) == 0) & (np.diff(order) < _NEARBY)
    is_rare = np.ones(len(words), np.bool_)
    is_rare[order[1:][recurs]] = is_rare[order[:-1][recurs]] = False
    return is_rare


def _corridor_of_alternatives(words: Ints, jumps: Ints, others: Ints, linker: Linker, rung: Link) -> Ints:
    """That of the path through every first alternative. All words of a group face whatever any of them does."""
    places, (skipped_to, open_until) = np.arange(len(words)), np.maximum.accumulate(jumps).T
    is_first = (words > FORK) & (skipped_to <= places)
    low, high = _corridor(words[is_first], others, linker, rung, MOST_CELLS_WITH_ALTERNATIVES)[:, starts_of(is_first)]
    outside = (np.append(0, np.maximum(skipped_to, open_until)[:-1]) <= places).nonzero()[0]
    low, high = low[outside[outside.searchsorted(places, "right") - 1]], high[outside[outside.searchsorted(places)]]
    if ((high - low)[outside[1:] - 1] * np.diff(outside)).max(initial=0) > MOST_CELLS_WITH_ALTERNATIVES:
        raise InputError(
            f"A reference has {np.diff(outside).max():,} words and signs in one group of alternatives, too many to "
            f"face {len(others):,} words. Give each version as a reference of its own."
        )
    return ints((low, high))


class _Partners(NamedTuple):
    """For each distinct word of one side, those of the other that it links to."""

    starts: Ints
    words: Ints

    @classmethod
    def of(cls, words: Ints, others: Ints, count: int) -> Self:
        order, starts = grouped(words, count)
        return cls(starts, others[order])


def _matches(reference: Ints, prediction: Ints, linker: Linker, rung: Link) -> Ints:
    """For each reference word, the place of its match in a cheapest alignment on a rung, or -1."""
    (words, word_at), (others, other_at) = (np.unique(side, return_inverse=True) for side in (reference, prediction))
    linked, other_linked = linker.related_places(words, others, rung)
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
