"""The pairs of words that may face each other in an alignment, and the links found between them."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.compiled import Flags, Ints, Value, ints, ranges, starts_after, starts_of
from sn_wer.matching.vocabulary import END

_CELLS_AT_ONCE = 8_000_000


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

    def sums(self, by_word: NDArray[np.generic]) -> Ints:
        return np.add.reduceat(by_word, self.starts, dtype=np.int64)

    def row(self, index: int) -> Ints:
        return self.words[self.starts[index] : self.ends[index]]

    def chosen(self, rows: Ints) -> Self:
        return self.of(self.words[ranges(self.starts[rows], self.lengths[rows] + 1)])


class Grid(NamedTuple):
    """Word p of `reference` faces each word q of `prediction` with low[p] <= q < high[p].

    Their link is `links[offsets[p] + q]`.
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
    def of_pairs(cls, reference: Ints, prediction: Ints) -> Self:
        """Each word faces the one in its own place, so `links` has one link a pair."""
        places = np.arange(len(reference))
        return cls.within(reference, prediction, places, places + 1)

    def only(self, wanted: NDArray[np.generic]) -> Self:
        """A view in which the other reference words face nothing."""
        return self._replace(high=np.where(wanted, self.high, self.low))

    def facing_each_other(self, references: Flags, predictions: Flags) -> Self:
        """A view with only those of these words that face one of the others, so that no other word is prepared."""
        before = np.concatenate(([0], predictions.cumsum()))
        references = references & (before[self.high] > before[self.low])
        size = len(predictions) + 1
        opened = np.bincount(self.low[references], minlength=size) - np.bincount(self.high[references], minlength=size)
        predictions = predictions & (opened.cumsum()[:-1] > 0)
        return self._replace(reference=self.reference * references, prediction=self.prediction * predictions)


def links_among(
    reference: Ints, prediction: Ints, low: Ints, high: Ints, mark: Callable[[Grid], None]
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
