"""Mark a grid with links that are already known, word for word."""

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.compiled import Ints, compiled, grouped
from sn_wer.matching.grid import Grid, Link
from sn_wer.matching.vocabulary import FORK

_EQUAL = Link.EQUAL.value


@compiled
def mark_equal(grid: Grid) -> None:
    reference, prediction, low, high, offsets, links = grid
    for p in range(len(reference)):
        word = reference[p]
        if word > FORK:
            others, own = prediction[low[p] : high[p]], links[offsets[p] + low[p] :]
            for index in range(len(others)):
                own[index] = _EQUAL if others[index] == word else own[index]


class KnownPairs:
    """Each pair links either way round."""

    def __init__(self, words: Ints, others: Ints, links: Ints) -> None:
        firsts, seconds = np.concatenate((words, others)), np.concatenate((others, words))
        # One word past the last has no partners, and serves for every later word.
        order, self._starts = grouped(firsts, firsts.max(initial=0) + 2)
        self._partners, self._links = seconds[order], np.concatenate((links, links))[order].astype(np.uint8)

    def mark(self, grid: Grid) -> None:
        if len(self._partners):
            _mark_listed(grid, self._starts, self._partners, self._links)


@compiled
def _mark_listed(grid: Grid, starts: Ints, partners: Ints, listed: NDArray[np.uint8]) -> None:
    reference, prediction, low, high, offsets, links = grid
    for p in range(len(reference)):
        word = min(reference[p], len(starts) - 2)
        for pair in range(starts[word], starts[word + 1]):
            partner, link = partners[pair], listed[pair]
            others, own = prediction[low[p] : high[p]], links[offsets[p] + low[p] :]
            for index in range(len(others)):
                own[index] = min(link, own[index]) if others[index] == partner else own[index]
