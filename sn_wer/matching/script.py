"""Links between one word in two scripts."""

from itertools import product
from typing import NamedTuple

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.registry import USUAL_LANGUAGE, Language
from sn_wer.matching.compiled import Ints
from sn_wer.matching.grid import Grid, Link
from sn_wer.matching.routes import Route, route_between
from sn_wer.matching.speller import Speller
from sn_wer.matching.vocabulary import Feature, Vocabulary
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import LATIN, MIXED, NO_SCRIPT, script_of

SCRIPTS = (NO_SCRIPT, "Other", MIXED, LATIN, *USUAL_LANGUAGE)
SCRIPT_NUMBERS = {script: number for number, script in enumerate(SCRIPTS)}


def _script_numbers(words: list[str]) -> list[int]:
    return [SCRIPT_NUMBERS.get(script_of[word], 1) if len(word) <= LONGEST_WORD else 0 for word in words]


class Scripted(NamedTuple):
    """A grid, with the script of each of its words."""

    grid: Grid
    scripts: tuple[Ints, Ints]
    present: tuple[list[int], list[int]]


class Faced(NamedTuple):
    """The part of a grid in which the reference is in one script, and the prediction in another."""

    grid: Grid
    speller: Speller
    reference_is_native: bool

    def mark(self, link: Link) -> None:
        self.speller.mark(self.grid, link, reference_is_native=self.reference_is_native)


class ScriptLinks:
    def __init__(self, language: Language, vocabulary: Vocabulary, *, across_scripts: bool) -> None:
        self._across_scripts = across_scripts
        self.scripts = Feature(vocabulary, _script_numbers)
        """Each word's place in SCRIPTS. A word that is too long to match has no script."""
        self._language = language
        self._spellers = Memo[Route, Speller](lambda route: Speller(route, vocabulary))

    def scripted(self, grid: Grid) -> Scripted:
        scripts = self.scripts.table(grid.reference, grid.prediction)
        own, others = scripts.take(grid.reference), scripts.take(grid.prediction)
        return Scripted(grid, (own, others), (_present(own), _present(others)))

    def across(self, sides: Scripted) -> list[Faced]:
        """For each two scripts whose words may link."""
        parts = []
        for one, other in product(*sides.present) if self._across_scripts else ():
            if one != other and (route := route_between(self._language, SCRIPTS[one], SCRIPTS[other])):
                grid = sides.grid.facing_each_other(sides.scripts[0] == one, sides.scripts[1] == other)
                if len(grid.reference):
                    parts.append(Faced(grid, self._spellers[route], route.script == SCRIPTS[one]))
        return parts


def _present(scripts: Ints) -> list[int]:
    bits = int(np.bitwise_or.reduce(1 << scripts))
    return [script for script in range(1, bits.bit_length()) if bits >> script & 1]
