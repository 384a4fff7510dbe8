"""Whether two near words in one script are spellings of one word, by what it costs to spell one as the other."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from sn_wer.languages.brahmic import to_common
from sn_wer.languages.cost_rules import read_cost_rules
from sn_wer.languages.letters import spell_out
from sn_wer.languages.registry import Language
from sn_wer.languages.table_files import facts
from sn_wer.matching.arrays.vocabulary import Vocabulary
from sn_wer.matching.letter_costs.costs import ALLOWANCE, CostTable
from sn_wer.matching.letter_costs.loanwords import Loanwords, Origins
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import Route

FOREIGN_ALLOWANCE, LOAN_ALLOWANCE = 200, 420
"""Two spellings may differ by more than others if both look borrowed, and more again if both are one English word."""
_SHORTEST_FOREIGN, _SHORTEST_LONG = 5, 8


class Verdict(NamedTuple):
    cost: int
    allowance: int = ALLOWANCE
    english: Origins | None = None

    @property
    def links(self) -> bool:
        return self.english.one == self.english.other if self.english else self.cost <= self.allowance


def variants_table(language: Language) -> str:
    return f"variants/{language.code}"


@cache
def _route(language: Language) -> Route:
    table = CostTable(read_cost_rules(variants_table(language)))
    return Route(language.script, (table,), lambda word: [spell_out(word)])


@cache
def _foreign_marks(language: Language) -> list[str]:
    lines = facts(variants_table(language), "class")
    return [to_common(mark) for name, *marks in lines if name == "FOREIGN" for mark in marks]


def _looks_borrowed(word: str, language: Language) -> bool:
    text = f"^{to_common(word)}$"
    return len(word) >= _SHORTEST_FOREIGN and any(mark in text for mark in _foreign_marks(language))


def _allowance(pair: tuple[str, str], language: Language) -> int:
    return FOREIGN_ALLOWANCE if all(_looks_borrowed(word, language) for word in pair) else ALLOWANCE


def _are_long(one: str, other: str) -> bool:
    """So long, and with one ending, that they may be one English word whatever else they cost."""
    return min(len(one), len(other)) >= _SHORTEST_LONG and one[-2:] == other[-2:]


class Variants:
    def __init__(self, language: Language) -> None:
        self._language, self._vocabulary = language, Vocabulary()
        self._matcher = Matcher(_route(language), self._vocabulary, LOAN_ALLOWANCE)

    @cached_property
    def _loanwords(self) -> Loanwords:
        return Loanwords(self._language)

    def verdicts(self, written: list[str], plain: list[str]) -> dict[int, Verdict]:
        """The words are in pairs, and each pair that is at all near has a verdict under its place.

        A pair costs the least of its written and its plain spellings, either way round.
        """
        numbers = self._vocabulary.numbers(written + plain).reshape(-1, 2)
        costs = self._matcher.costs(*np.vstack((numbers, numbers[:, ::-1])).T).reshape(4, -1).min(axis=0).tolist()
        # The first word's spine finds the English ones, so their order must not depend on the batch.
        near = {
            place: (min(one, other), max(one, other))
            for place, (one, other, cost) in enumerate(zip(written[::2], written[1::2], costs, strict=True))
            if cost <= LOAN_ALLOWANCE or _are_long(one, other)
        }
        apart = [min(costs[place], LOAN_ALLOWANCE) for place in near]
        english = self._loanwords.origins([*near.values()], apart) if near else []
        return {
            place: Verdict(costs[place], _allowance(pair, self._language), origins)
            for (place, pair), origins in zip(near.items(), english, strict=True)
        }
