"""Of several number names that a word may spell, find the one that it spells best: tees is तीस, and not तेईस."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from sn_wer.languages.number_names import COUNTING, Meaning, Value
from sn_wer.matching.sources.listed_words import ListedWords
from sn_wer.matching.sources.script import Scripts
from sn_wer.text.writing_systems import script_of

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

Amount = tuple[Value, ...]
_Pair = tuple[str, str]


def amount_of(meaning: Meaning) -> Amount:
    """Empty unless it is a number."""
    return tuple(part.value for part in meaning if part.role in COUNTING)


class Nearest:
    def __init__(self, linker: "Linker") -> None:
        self._linker = linker

    def amounts(self, options: Iterable[tuple[str, str, Amount]]) -> dict[str, set[Amount]]:
        """Each option is a word, a name that it links to, and that name's amount. Each word keeps its cheapest."""
        names: dict[str, dict[Amount, list[str]]] = defaultdict(lambda: defaultdict(list))
        for word, name, amount in options:
            names[word][amount].append(name)
        doubtful = {word: own for word, own in names.items() if len(own) > 1}
        costs = self._costs({(word, name) for word, own in doubtful.items() for some in own.values() for name in some})
        found = {word: set(own) for word, own in names.items()}
        for word, own in doubtful.items():
            cheapest = {amount: min(costs[word, name] for name in some) for amount, some in own.items()}
            found[word] = {amount for amount, cost in cheapest.items() if cost == min(cheapest.values())}
        return found

    def are_listed(self, word: str, name: str) -> bool:
        listed = self._linker.source(ListedWords)
        return word == name or name in listed.partners(word) or word in listed.partners(name)

    def _costs(self, pairs: set[_Pair]) -> dict[_Pair, int]:
        """A listed spelling is the cheapest of all, and one in the name's own script is free."""
        costs, by_matcher = {pair: -self.are_listed(*pair) for pair in pairs}, defaultdict(list)
        for pair in (pair for pair, cost in costs.items() if not cost):
            if matcher := self._linker.source(Scripts).matcher_between(*map(script_of.__getitem__, pair)):
                by_matcher[matcher].append(pair if script_of[pair[0]] == matcher.route.script else pair[::-1])
        for matcher, own in by_matcher.items():
            numbers = self._linker.vocabulary.numbers(chain(*own)).reshape(-1, 2)
            for (native, spelled), cost in zip(own, matcher.costs(*numbers.T).tolist(), strict=True):
                costs[native, spelled] = costs[spelled, native] = cost
        return costs
