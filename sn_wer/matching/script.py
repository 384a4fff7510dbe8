"""Links between one word in two scripts."""

import numpy as np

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


def present(scripts: Ints) -> list[int]:
    return np.bincount(scripts).nonzero()[0].tolist()


class ScriptLinks:
    def __init__(self, language: Language, vocabulary: Vocabulary, *, across_scripts: bool) -> None:
        self._across_scripts = across_scripts
        self.scripts = Feature(vocabulary, _script_numbers)
        """Each word's place in SCRIPTS. A word that is too long to match has no script."""
        self._language = language
        self._vocabulary = vocabulary
        self._spellers: dict[Route, Speller] = {}

    def mark(self, grid: Grid, link: Link = Link.SCRIPT) -> None:
        references, predictions = self.scripts[grid.reference], self.scripts[grid.prediction]
        others = present(predictions)
        for one in present(references) if self._across_scripts else ():
            for other in others:
                if one != other and (route := route_between(self._language, SCRIPTS[one], SCRIPTS[other])):
                    faced = grid.facing_each_other(references == one, predictions == other)
                    self._speller(route).mark(faced, link, reference_is_native=route.script == SCRIPTS[one])

    def _speller(self, route: Route) -> Speller:
        if route not in self._spellers:
            self._spellers[route] = Speller(route, self._vocabulary)
        return self._spellers[route]
