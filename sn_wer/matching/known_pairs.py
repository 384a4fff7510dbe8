"""Mark a grid with links that are already known, word for word."""

import numpy as np

from sn_wer.matching.compiled import Ints, compiled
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
            others, own = prediction[low[p] : high[p]], links[offsets[p] + low[p] :]
            for index in range(len(others)):
                own[index] = _EQUAL if others[index] == word else own[index]


class KnownPairs:
    """Each pair links either way round."""

    def __init__(self, words: Ints, others: Ints, links: Ints) -> None:
        firsts, seconds = np.concatenate((words, others)), np.concatenate((others, words))
        codes, links = firsts << _WORD_BITS | seconds, np.concatenate((links, links))
        order = np.lexsort((links, codes))
        self._codes, self._links = codes[order], links[order]
        # For each word, a bit from each partner's number. The last, which is never set, serves for every later word.
        self._partners = np.zeros(firsts.max(initial=0) + 2, np.int64)
        np.bitwise_or.at(self._partners, firsts, 1 << (seconds & 63))

    def mark(self, grid: Grid) -> None:
        if len(self._codes):
            _mark_listed(grid, self._partners, self._codes, self._links)


@compiled
def _mark_listed(grid: Grid, partners: Ints, codes: Ints, listed: Ints) -> None:
    reference, prediction, low, high, offsets, links = grid
    last = len(partners) - 1
    for p in range(len(reference)):
        word = reference[p]
        own = partners[min(word, last)]
        for q in range(low[p], high[p] if own else 0):
            other = prediction[q]
            if own >> (other & 63) & partners[min(other, last)] >> (word & 63) & 1:
                code = word << _WORD_BITS | other
                start, stop = 0, len(codes) - 1
                while start < stop:
                    middle = (start + stop) >> 1
                    start, stop = (middle + 1, stop) if codes[middle] < code else (start, middle)
                if codes[start] == code:
                    links[offsets[p] + q] = min(listed[start], links[offsets[p] + q])
