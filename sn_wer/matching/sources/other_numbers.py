"""Take back the link between a number's name and a word that is a better spelling of another number."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from sn_wer.caching import Memo
from sn_wer.matching.arrays.compiled import compiled, filled
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.arrays.vocabulary import Feature, distinct_pairs
from sn_wer.matching.link import Link
from sn_wer.matching.number_reading.nearest import Amount
from sn_wer.matching.source import Facing, Source
from sn_wer.matching.sources.numbers import Numbers

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

_EQUAL, _NONE = Link.EQUAL.value, Link.NONE.value


class OtherNumbers(Source):
    rung = Link.SCRIPT
    takes_back = True

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._is_name = Feature(self._vocabulary, lambda words: list(map(self._names.__contains__, words)))
        self._spelled = Memo[str, set[Amount]](lambda word: self._amounts_spelled([word])[0])

    @property
    def _names(self) -> dict[str, set[Amount]]:
        return self._linker.source(Numbers).words.amounts

    def find(self, facing: Facing) -> None:
        grid = facing.grid
        is_name = self._is_name.table(grid.reference, grid.prediction) > 0
        found = filled(partial(_linked_names, grid, is_name, is_name.take(grid.prediction)), len(grid.reference), 3)
        if len(found):
            *sides, pair_of = distinct_pairs(found[:, 1], found[:, 2])
            are_others = np.array(self._are_others(*map(self._vocabulary.spell, sides)))
            grid.links[found[are_others[pair_of], 0]] = Link.NONE

    def _are_others(self, names: list[str], words: list[str]) -> list[bool]:
        self._spelled.prepare({*words}, self._amounts_spelled)
        are_listed = self._linker.source(Numbers).words.nearest.are_listed
        return [
            self._names[name].isdisjoint(self._spelled[word]) and not are_listed(word, name)
            for name, word in zip(names, words, strict=True)
        ]

    def _amounts_spelled(self, words: list[str]) -> list[set[Amount]]:
        related = self._linker.related(words, list(self._names), taking_back=False)
        options = ((word, name, amount) for word, name in related for amount in self._names[name])
        nearest = self._linker.source(Numbers).words.nearest.amounts(options)
        return [nearest.get(word, set()) for word in words]


@compiled
def _linked_names(grid: Grid, is_name: Flags, predicts_name: Flags, found: Ints) -> int:
    """List each cell in which a name links to another word, with the name and that word."""
    reference, prediction, low, high, offsets, links = grid
    count = 0
    for p in range(len(reference)):
        own, names, word = links[offsets[p] + low[p] : offsets[p] + high[p]], predicts_name[low[p] :], reference[p]
        linked, is_own_name = 0, is_name[word]
        for index in range(len(own)):  # with no branch, since most words have none
            linked += (own[index] > _EQUAL) & (own[index] < _NONE) & (names[index] | is_own_name)
        for q in range(low[p], high[p] if linked else 0):
            for name, other in ((word, prediction[q]), (prediction[q], word)):
                if is_name[name] and _EQUAL < links[offsets[p] + q] < _NONE:
                    if count < len(found):
                        found[count, 0], found[count, 1], found[count, 2] = offsets[p] + q, name, other
                    count += 1
    return count
