"""What each spelling of a letter costs, given its surroundings."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sn_wer.caching import Memo
from sn_wer.languages.letters import Letter, surroundings
from sn_wer.matching.skeleton import outline, skeleton
from sn_wer.languages.table_files import SILENT_IN_ENGLISH, Rule

ALLOWANCE = 100
"""A spelling is accepted if the costs of its letters add up to no more than this."""

IMPOSSIBLE = 10_000

_shapes = Memo[str, tuple[str, int]](lambda spelling: (skeleton(spelling), outline(spelling)))


class Choices(NamedTuple):
    """One letter's spellings, arranged for the search."""

    silent: int
    silent_in_english: int
    by_first_symbol: dict[str, list[tuple[int, str]]]
    skeletons: list[tuple[int, str]]
    outlines: int


class CostTable:
    """Spellings that cost more than `ceiling` are left out of `choices`, which keeps the search short."""

    def __init__(self, rules: Iterable[Rule], always: Iterable[str] = (), ceiling: int = ALLOWANCE) -> None:
        self._always = list(always)
        self._ceiling = ceiling
        self._costs: dict[str, list[tuple[frozenset[str], dict[str, int]]]] = defaultdict(list)
        self._adjustments: dict[str, list[tuple[frozenset[str], dict[str, int]]]] = defaultdict(list)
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
        self._choices = Memo(self._arrange, capacity=20_000)

    @property
    def letters(self) -> list[str]:
        """The letters that have spellings, in the order of their first lines."""
        return list(self._costs)

    def costs(self, letter: Letter) -> dict[str, int]:
        return self._costs_in(*self._situation(letter[1], surroundings(letter)))

    def choices(self, letter: str, around: list[str]) -> Choices:
        return self._choices[self._situation(letter, around)]

    def _situation(self, letter: str, around: list[str]) -> tuple[str, frozenset[str]]:
        """The letter, and the conditions that both hold and matter to it. Many surroundings share one situation."""
        return letter, self._conditions.get(letter, frozenset()).intersection(around + self._always)

    def _costs_in(self, letter: str, holding: frozenset[str]) -> dict[str, int]:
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

    def _arrange(self, situation: tuple[str, frozenset[str]]) -> Choices:
        costs = self._costs_in(*situation)
        silent = costs.pop("", IMPOSSIBLE)
        silent_in_english = costs.pop(SILENT_IN_ENGLISH, IMPOSSIBLE)
        by_first_symbol: dict[str, list[tuple[int, str]]] = {}
        outlines = 0
        skeletons = {"": min(silent, silent_in_english)}
        for cost, spelling in sorted((cost, spelling) for spelling, cost in costs.items() if cost <= self._ceiling):
            by_first_symbol.setdefault(spelling[0], []).append((cost, spelling))
            part, bits = _shapes[spelling]
            outlines |= bits
            skeletons[part] = min(cost, skeletons.get(part, IMPOSSIBLE))
        affordable = sorted((cost, part) for part, cost in skeletons.items() if cost <= self._ceiling)
        return Choices(silent, silent_in_english, by_first_symbol, affordable, outlines)


def choices_in(tables: Iterable[CostTable], letter: Letter) -> list[Choices]:
    around = surroundings(letter)
    return [table.choices(letter[1], around) for table in tables]
