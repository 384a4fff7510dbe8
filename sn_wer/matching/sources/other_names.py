"""Take back the link between the name of a number or a letter, and a word that stands for another one."""

from functools import partial
from itertools import compress
from typing import TYPE_CHECKING

from sn_wer.caching import Memo
from sn_wer.languages.letter_names import are_other_letters, runs_among
from sn_wer.matching.arrays.compiled import compiled, filled, unsigned
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.arrays.vocabulary import Feature, PairFeature
from sn_wer.matching.link import Link
from sn_wer.matching.number_reading.nearest import Amount
from sn_wer.matching.source import Facing, Source
from sn_wer.matching.sources.numbers import Numbers

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker


class OtherNames(Source):
    rung = Link.SCRIPT
    takes_back = True

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._is_name = Feature(self._vocabulary, self._are_names, dtype=bool)
        self._is_another = PairFeature(self._vocabulary, self._are_others)
        self._spelled = Memo[str, set[Amount]](lambda word: self._amounts_spelled([word])[0])

    @property
    def _amounts(self) -> dict[str, set[Amount]]:
        return self._linker.source(Numbers).words.amounts

    def find(self, facing: Facing) -> None:
        grid = facing.grid
        if not len(cells := grid.cells_with(Link.SCRIPT, Link.SPELLING)):
            return
        find = partial(_with_names, grid, cells, self._is_name.table(grid.reference, grid.prediction))
        if len(found := filled(find, len(grid.reference), 3)):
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


@compiled
def _with_names(grid: Grid, cells: Ints, is_name: Flags, found: Ints) -> int:
    """List each of the cells once for each name in it, with that name and the other word."""
    reference, prediction, _, high, offsets, _ = grid
    count = p = 0
    for cell in cells:
        while cell >= offsets[unsigned(p)] + high[unsigned(p)]:
            p += 1
        one, other = reference[unsigned(p)], prediction[unsigned(cell - offsets[unsigned(p)])]
        for name, word in ((one, other), (other, one)):
            if count < len(found):
                found[count, 0], found[count, 1], found[count, 2] = cell, name, word
            count += is_name[unsigned(name)]
    return count
