"""What each spelling of a letter costs, given its surroundings."""

from collections import defaultdict
from collections.abc import Iterable

from sn_wer.languages.cost_rules import CostRule
from sn_wer.languages.letters import Letter, surroundings

ALLOWANCE = 100
"""A spelling is accepted if the costs of its letters add up to no more than this."""

IMPOSSIBLE = 10_000

Situation = tuple[str, frozenset[str]]
"""A letter, and the conditions that both hold and matter to it. Many surroundings share one situation."""

_Lines = dict[str, list[tuple[frozenset[str], dict[str, int]]]]


class CostTable:
    def __init__(self, rules: Iterable[CostRule], always: Iterable[str] = ()) -> None:
        self._always = list(always)
        self._costs: _Lines = defaultdict(list)
        self._adjustments: _Lines = defaultdict(list)
        for rule in rules:
            for letter in rule.letters:
                if rule.costs:
                    self._costs[letter] += [(conditions, rule.costs) for conditions in rule.where]
                if rule.adjustments:
                    self._adjustments[letter] += [(conditions, rule.adjustments) for conditions in rule.where]
        self._conditions = {
            letter: frozenset().union(*(conditions for conditions, _ in [*lines, *self._adjustments.get(letter, ())]))
            for letter, lines in self._costs.items()
        }

    @property
    def letters(self) -> list[str]:
        """The letters that have spellings, in the order of their first lines."""
        return list(self._costs)

    def costs(self, letter: Letter) -> dict[str, int]:
        return self.costs_in(self.situation(letter[1], surroundings(letter)))

    def situation(self, letter: str, around: list[str]) -> Situation:
        return letter, self._conditions.get(letter, frozenset()).intersection(around + self._always)

    def costs_in(self, situation: Situation) -> dict[str, int]:
        letter, holding = situation
        # Every letter stands for itself: a digit or a hyphen in any table, and any letter between Brahmic scripts.
        costs = {letter: 0}
        for conditions, given in self._costs.get(letter, ()):
            if conditions <= holding:
                costs |= given
        for conditions, adjustments in self._adjustments.get(letter, ()):
            if conditions <= holding:
                for spelling in adjustments.keys() & costs.keys():
                    costs[spelling] += adjustments[spelling]
        return {spelling: cost if cost > 0 else 0 for spelling, cost in costs.items()}
