"""Mark a grid with links that are already known, word for word."""

import numpy as np

from sn_wer.matching.compiled import Flags, Ints, compiled
from sn_wer.matching.grid import Grid, Link
from sn_wer.matching.vocabulary import FORK

_EQUAL = Link.EQUAL.value
_WORD_BITS = 31


@compiled
def mark_equal(grid: Grid) -> None:
    reference, prediction, low, high, offsets, links = grid
    for p in range(len(reference)):
        word = reference[p]
        if word > FORK:
            for q in range(low[p], high[p]):
                if prediction[q] == word:
                    links[offsets[p] + q] = _EQUAL


class KnownPairs:
    """Each pair links either way round."""

    def __init__(self, words: Ints, others: Ints, links: Ints) -> None:
        firsts, seconds = np.concatenate((words, others)), np.concatenate((others, words))
        codes, links = firsts << _WORD_BITS | seconds, np.concatenate((links, links))
        order = np.lexsort((links, codes))
        self._codes, self._links = codes[order], links[order]
        # The last flag, which is never set, serves for every later word.
        self._paired = np.zeros(firsts.max(initial=0) + 2, np.bool_)
        self._paired[firsts] = True

    def mark(self, grid: Grid) -> None:
        if len(self._codes):
            _mark_listed(grid, self._paired, self._codes, self._links)


@compiled
def _mark_listed(grid: Grid, paired: Flags, codes: Ints, listed: Ints) -> None:
    reference, prediction, low, high, offsets, links = grid
    last = len(paired) - 1
    for p in range(len(reference)):
        if paired[min(reference[p], last)]:
            for q in range(low[p], high[p]):
                if paired[min(prediction[q], last)]:
                    code = reference[p] << _WORD_BITS | prediction[q]
                    start, stop = 0, len(codes) - 1
                    while start < stop:
                        middle = (start + stop) // 2
                        start, stop = (middle + 1, stop) if codes[middle] < code else (start, middle)
                    if codes[start] == code:
                        links[offsets[p] + q] = min(listed[start], links[offsets[p] + q])
