"""Mark a grid with links that are already known, word for word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.arrays.compiled import compiled, inlined, unsigned
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Ints, grouped


class Places(NamedTuple):
    """Where each word stands in as much of the prediction as the reference has faced so far."""

    latest: NDArray[np.int32]
    """By a word's number. The last serves for every later word."""
    earlier: NDArray[np.int32]
    """Leads from each place to the same word's place before it."""


def places_in(grid: Grid, words: int) -> Places:
    return Places(np.full(words, -1, np.int32), np.empty(len(grid.prediction), np.int32))


@inlined
def note_places(grid: Grid, p: int, places: Places) -> None:
    """Those that the reference's word p is the first to face."""
    for q in range(max(grid.high[p - 1] * (p > 0), grid.low[p]), grid.high[p]):
        word = unsigned(min(grid.prediction[unsigned(q)], len(places.latest) - 1))
        places.earlier[unsigned(q)], places.latest[word] = places.latest[word], q


@inlined
def mark_places(grid: Grid, p: int, places: Places, word: int, link: int) -> None:
    """Link p to this word wherever it faces it."""
    q = places.latest[unsigned(word)]
    while q >= grid.low[p]:
        cell = unsigned(grid.offsets[p] + q)
        grid.links[cell], q = min(grid.links[cell], link), places.earlier[unsigned(q)]


class KnownPairs:
    """Each pair links either way round."""

    def __init__(self, words: Ints, others: Ints, links: Ints) -> None:
        firsts, seconds = np.concatenate((words, others)), np.concatenate((others, words))
        # One word past the last has no partners, and serves for every later word.
        order, self._starts = grouped(firsts, firsts.max(initial=0) + 2)
        self._partners, self._links = seconds[order], np.concatenate((links, links))[order].astype(np.uint8)

    def mark(self, grid: Grid) -> None:
        if len(self._partners):
            _mark_listed(grid, self._starts, self._partners, self._links, places_in(grid, len(self._starts) - 1))


@compiled
def _mark_listed(grid: Grid, starts: Ints, partners: Ints, links: NDArray[np.uint8], places: Places) -> None:
    for p in range(len(grid.reference)):
        note_places(grid, p, places)
        own = min(grid.reference[p], len(starts) - 2)
        for pair in range(starts[unsigned(own)], starts[unsigned(own + 1)]):
            mark_places(grid, p, places, partners[unsigned(pair)], links[unsigned(pair)])
