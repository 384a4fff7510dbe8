"""The pairs of words that may face each other in an alignment, and the link between each two."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.arrays.compiled import compiled, count_bits, filled, unsigned
from sn_wer.matching.arrays.integers import Flags, Ints, ints, starts_of
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.link import Link

_CELLS_AT_ONCE = 16_000_000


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

    def faced_by(self, places: Ints, *, in_reference: bool) -> tuple[Ints, Ints]:
        """For places on one side, the first that each faces on the other, and the one past the last."""
        if in_reference:
            return self.low[places], self.high[places]
        return self.high.searchsorted(places, "right"), self.low.searchsorted(places, "right")

    def holds(self, places: Ints, other_places: Ints) -> Flags:
        """Whether each place in the reference faces its place in the prediction, as a span's first words must."""
        return (self.low[places] <= other_places) & (other_places < self.high[places])

    def first_cells(self, places: Ints) -> Ints:
        """Of places in the reference."""
        return self.offsets[places] + self.low[places]

    def cells_with(self, lowest: Link, highest: Link) -> Ints:
        """Those whose link is one of these, or between them."""
        return filled(partial(_find_cells, self.links, lowest.value, highest.value), 2 * len(self.reference))

    def places_of(self, cells: Ints) -> Ints:
        """In the reference."""
        return (self.offsets + self.low).searchsorted(cells, "right") - 1

    def facing_each_other(self, references: Flags, predictions: Flags) -> Self:
        """A smaller grid over the same links, of those of these words that face one of the others.

        So no other word is prepared or looked at. Where one has to stay among the predictions, END stands for it.
        """
        columns, prediction = np.empty((4, len(references)), np.int64), np.empty(len(predictions), np.int64)
        size, other_size = _keep_facing(self, references, predictions, columns, prediction)
        reference, low, high, offsets = columns[:, :size]
        return type(self)(reference, prediction[:other_size], low, high, offsets, self.links)


@compiled
def _find_cells(links: NDArray[np.uint8], lowest: int, highest: int, cells: Ints) -> int:
    count, low, high = 0, np.uint8(lowest), np.uint8(highest)
    for start in range(0, len(links), 64):
        found = 0
        for index in range(min(len(links) - start, 64)):  # with no branch, since nearly all fail
            found |= ((low <= links[unsigned(start + index)]) & (links[unsigned(start + index)] <= high)) << index
        while found:
            cells[min(count, len(cells) - 1)] = start + count_bits(~found & found - 1)
            count, found = count + 1, found & found - 1
    return count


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
        cells = grid.cells_with(Link.EQUAL, Link.NUMBER)
        places = grid.places_of(cells)
        found.append(ints([places + start, cells - grid.offsets[places], grid.links[cells]]))
    places, other_places, links = np.hstack(found)
    return places, other_places, links
