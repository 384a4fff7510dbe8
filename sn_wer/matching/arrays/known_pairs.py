"""Mark a grid with links that are already known, word for word."""

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.arrays.compiled import compiled, unsigned
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Ints, grouped


class KnownPairs:
    """Each pair links either way round."""

    def __init__(self, words: Ints, others: Ints, links: Ints) -> None:
        firsts, seconds = np.concatenate((words, others)), np.concatenate((others, words))
        # One word past the last has no partners, and serves for every later word.
        order, self._starts = grouped(firsts, firsts.max(initial=0) + 2)
        self._partners, self._links = seconds[order], np.concatenate((links, links))[order].astype(np.uint8)

    def mark(self, grid: Grid) -> None:
        if len(self._partners):
            chains = np.full(len(self._starts) - 1, -1, np.int32), np.empty(len(grid.prediction), np.int32)
            _mark_listed(grid, self._starts, self._partners, self._links, *chains)


@compiled
def _mark_listed(
    grid: Grid,
    starts: Ints,
    partners: Ints,
    listed: NDArray[np.uint8],
    latest: NDArray[np.int32],
    earlier: NDArray[np.int32],
) -> None:
    """`latest` has each word's last place in the prediction so far, and `earlier` leads from there to its others."""
    reference, prediction, low, high, offsets, links = grid
    last, reached = len(latest) - 1, 0
    for p in range(len(reference)):
        for q in range(max(reached, low[p]), high[p]):
            word = unsigned(min(prediction[unsigned(q)], last))
            earlier[unsigned(q)], latest[word] = latest[word], q
        own, reached = min(reference[p], last), high[p]
        for pair in range(starts[unsigned(own)], starts[unsigned(own + 1)]):
            place = latest[unsigned(partners[unsigned(pair)])]
            while place >= low[p]:
                links[offsets[p] + place], place = min(links[offsets[p] + place], listed[pair]), earlier[place]
