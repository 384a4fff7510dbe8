"""Take back the link between the name of a number or a letter, and a word that stands for another one."""

from functools import partial
from itertools import compress
from typing import TYPE_CHECKING

from sn_wer.caching import Memo
from sn_wer.languages.letter_names import are_other_letters, runs_among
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


class OtherNames(Source):
    rung = Link.SCRIPT
    takes_back = True

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._is_name = Feature(self._vocabulary, self._are_names)
        self._is_another = PairFeature(self._vocabulary, self._are_others)
        self._spelled = Memo[str, set[Amount]](lambda word: self._amounts_spelled([word])[0])

    @property
    def _amounts(self) -> dict[str, set[Amount]]:
        return self._linker.source(Numbers).words.amounts

    def find(self, facing: Facing) -> None:
        grid = facing.grid
        find = partial(_linked_names, grid, self._is_name.table(grid.reference, grid.prediction))
        found = filled(find, len(grid.reference), 3)
        if len(found):
            grid.links[found[self._is_another[found[:, 1], found[:, 2]] > 0, 0]] = Link.NONE

    def _are_names(self, words: list[str]) -> list[bool]:
        return list(map(runs_among(words, self._language).union(self._amounts.keys() & words).__contains__, words))

    def _are_others(self, names: list[str], words: list[str]) -> list[bool]:
        amounts, are_listed = self._amounts, self._linker.source(Numbers).words.nearest.are_listed
        self._spelled.prepare({*compress(words, map(amounts.__contains__, names))}, self._amounts_spelled)

        def is_another(name: str, word: str) -> bool:
            is_number = name in amounts and amounts[name].isdisjoint(self._spelled[word])
            return (is_number or are_other_letters(name, word, self._language)) and not are_listed(word, name)

        return list(map(is_another, names, words))

    def _amounts_spelled(self, words: list[str]) -> list[set[Amount]]:
        related = self._linker.related(words, list(self._amounts), taking_back=False)
        options = ((word, name, amount) for word, name in related for amount in self._amounts[name])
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
