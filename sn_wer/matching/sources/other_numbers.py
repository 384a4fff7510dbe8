"""Take back the link between a number's name and a word that is a better spelling of another number."""

from functools import partial
from typing import TYPE_CHECKING

from sn_wer.caching import Memo
from sn_wer.matching.arrays.compiled import compiled, filled, inlined, unsigned
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.vocabulary import Feature, PairFeature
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
        self._is_another = PairFeature(self._vocabulary, self._are_others)
        self._spelled = Memo[str, set[Amount]](lambda word: self._amounts_spelled([word])[0])

    @property
    def _names(self) -> dict[str, set[Amount]]:
        return self._linker.source(Numbers).words.amounts

    def find(self, facing: Facing) -> None:
        grid = facing.grid
        find = partial(_linked_names, grid, self._is_name.table(grid.reference, grid.prediction))
        found = filled(find, len(grid.reference), 3)
        if len(found):
            grid.links[found[self._is_another[found[:, 1], found[:, 2]] > 0, 0]] = Link.NONE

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


@inlined
def _note(grid: Grid, cell: int, name: int, word: int, found: Ints, count: int) -> int:
    is_linked = _EQUAL < grid.links[unsigned(cell)] < _NONE
    if is_linked and count < len(found):
        found[count, 0], found[count, 1], found[count, 2] = cell, name, word
    return count + int(is_linked)


@compiled
def _linked_names(grid: Grid, is_name: Ints, found: Ints) -> int:
    """List each cell in which a name links to another word, with the name and that word."""
    reference, prediction, low, high, offsets, _ = grid
    count = first = 0
    for p in range(len(reference)):
        for q in range(low[p], high[p] if is_name[unsigned(reference[p])] else 0):
            count = _note(grid, offsets[p] + q, reference[p], prediction[q], found, count)
    for q in range(len(prediction)):
        if is_name[unsigned(prediction[q])]:
            while first < len(reference) and high[first] <= q:
                first += 1
            for p in range(first, len(reference)):
                if low[p] > q:
                    break
                count = _note(grid, offsets[p] + q, prediction[q], reference[p], found, count)
    return count
