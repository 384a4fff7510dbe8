"""Take back the link between a number's name and a word that is a better spelling of another number."""

from typing import TYPE_CHECKING

import numpy as np

from sn_wer.caching import Memo
from sn_wer.matching.arrays.integers import ranges
from sn_wer.matching.arrays.vocabulary import Feature, distinct_pairs
from sn_wer.matching.link import Link
from sn_wer.matching.number_reading.nearest import Amount
from sn_wer.matching.source import Facing, Source
from sn_wer.matching.sources.numbers import Numbers

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker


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
        for side, (own, others) in enumerate(((grid.reference, grid.prediction), (grid.prediction, grid.reference))):
            if not len(places := self._is_name[own].nonzero()[0]):
                continue
            firsts, stops = grid.faced_by(places, in_reference=not side)
            places, faced = places.repeat(stops - firsts), ranges(firsts, stops - firsts)
            cells = grid.offsets[faced] + places if side else grid.offsets[places] + faced
            links = grid.links[cells]
            if len(linked := ((links > Link.EQUAL.value) & (links < Link.NONE.value)).nonzero()[0]):
                *sides, pair_of = distinct_pairs(own[places[linked]], others[faced[linked]])
                are_others = self._are_others(*map(self._vocabulary.spell, sides))
                grid.links[cells[linked[np.array(are_others)[pair_of]]]] = Link.NONE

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
