"""The pairs of words that may face each other in an alignment, and the links found between them."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.compiled import Flags, Ints, Value, compiled, ints, ranges, starts_after, starts_of
from sn_wer.matching.vocabulary import END

_CELLS_AT_ONCE = 16_000_000


class Link(IntEnum):
    """Why two spans are the same words. Each rung of the ladder allows the links up to its own."""

    EQUAL = 1
    SCRIPT = 2
    SPELLING = 3
    SPACING = 4
    NUMBER = 5
    NONE = 6


# The columns of an array of spans.
REFERENCE_START, REFERENCE_WORDS, PREDICTION_START, PREDICTION_WORDS, LINK = range(5)


def spans_of(rows: Sequence[tuple[int, int, int, int, int]]) -> Ints:
    return ints(rows).reshape(-1, LINK + 1)


class Rows(NamedTuple):
    """Many texts as one array of words, with END after each."""

    words: Ints
    starts: Ints
    ends: Ints
    """Where each row's END is."""

    @classmethod
    def of(cls, words: Ints) -> Self:
        ends = (words == END).nonzero()[0]
        return cls(words, starts_after(ends), ends)

    @property
    def lengths(self) -> Ints:
        return self.ends - self.starts

    def spread(self, by_row: NDArray[Value]) -> NDArray[Value]:
        """Give each word its row's value."""
        return by_row.repeat(self.lengths + 1)

    def faced_by(self, other: Self) -> tuple[Ints, Ints]:
        """The bounds of its row here for each word of the other side, and for END, since words may come before it."""
        return other.spread(self.starts), other.spread(self.ends + 1)

    def sums(self, by_word: NDArray[np.generic]) -> Ints:
        return np.add.reduceat(by_word, self.starts, dtype=np.int64)

    def row(self, index: int) -> Ints:
        return self.words[self.starts[index] : self.ends[index]]

    def chosen(self, rows: Ints | Flags) -> Self:
        if rows.dtype == np.bool_ and rows.all():
            return self
        return self.of(self.words[ranges(self.starts[rows], self.lengths[rows] + 1)])

    def with_rows(self, rows: Ints, others: Self) -> Self:
        """These rows, which are in order, replaced by the others."""
        kept = map(slice, [0, *(self.ends[rows] + 1).tolist()], [*self.starts[rows].tolist(), None])
        new = [*map(slice, others.starts.tolist(), (others.ends + 1).tolist()), slice(0)]
        pieces = [
            piece for own, other in zip(kept, new, strict=True) for piece in (self.words[own], others.words[other])
        ]
        return self.of(np.concatenate(pieces))


class Grid(NamedTuple):
    """Word p of `reference` faces each word q of `prediction` with low[p] <= q < high[p].

    Their link is `links[offsets[p] + q]`. Neither `low` nor `high` ever falls.
    """

    reference: Ints
    prediction: Ints
    low: Ints
    high: Ints
    offsets: Ints
    links: NDArray[np.uint8]

    @classmethod
    def within(cls, reference: Ints, prediction: Ints, low: Ints, high: Ints) -> Self:
        widths = high - low
        links = np.full(widths.sum(), Link.NONE.value, np.uint8)
        return cls(reference, prediction, low, high, starts_of(widths) - low, links)

    @classmethod
    def of_rows(cls, reference: Rows, prediction: Rows) -> Self:
        return cls.within(reference.words, prediction.words, *prediction.faced_by(reference))

    @classmethod
    def of_pairs(cls, reference: Ints, prediction: Ints) -> Self:
        """Each word faces the one in its own place, so `links` has one link a pair."""
        places = np.arange(len(reference))
        return cls.within(reference, prediction, places, places + 1)

    def facing_each_other(self, references: Flags, predictions: Flags) -> Self:
        """A smaller grid over the same links, of those of these words that face one of the others.

        So no other word is prepared or looked at. Where one has to stay among the predictions, END stands for it.
        """
        columns, prediction = np.empty((4, len(references)), np.int64), np.empty(len(predictions), np.int64)
        size, other_size = _keep_facing(self, references, predictions, columns, prediction)
        reference, low, high, offsets = columns[:, :size]
        return type(self)(reference, prediction[:other_size], low, high, offsets, self.links)


@compiled
def _keep_facing(grid: Grid, references: Flags, predictions: Flags, columns: Ints, kept: Ints) -> tuple[int, int]:
    reference, prediction, low, high, offsets, _ = grid
    size = other_size = wanted = copied = 0
    for p in range(len(reference)):
        if references[p]:
            wanted = max(wanted, low[p])
            while wanted < high[p] and not predictions[wanted]:
                wanted += 1
            if wanted < high[p]:
                for q in range(max(copied, wanted), high[p]):
                    kept[other_size] = prediction[q] * predictions[q]
                    other_size += 1
                copied = high[p]
                shift = other_size - copied
                columns[0, size], columns[1, size] = reference[p], wanted + shift
                columns[2, size], columns[3, size] = other_size, offsets[p] - shift
                size += 1
    return size, other_size


def links_among(
    reference: Ints, prediction: Ints, low: Ints, high: Ints, mark: Callable[[Grid], object]
) -> tuple[Ints, Ints, Ints]:
    """The two places and the link of every pair that `mark` links. A part is marked at a time, to bound the memory."""
    part_of = starts_of(high - low) // _CELLS_AT_ONCE
    bounds = [0, *(np.diff(part_of).nonzero()[0] + 1).tolist(), len(reference)]
    found = []
    for start, stop in pairwise(bounds):
        grid = Grid.within(reference[start:stop], prediction, low[start:stop], high[start:stop])
        mark(grid)
        cells = (grid.links != Link.NONE.value).nonzero()[0]
        places = np.searchsorted(grid.offsets + grid.low, cells, "right") - 1
        found.append(ints([places + start, cells - grid.offsets[places], grid.links[cells]]))
    places, other_places, links = np.hstack(found)
    return places, other_places, links
