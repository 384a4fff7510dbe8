"""Links between one word in two scripts: the tables spell one as the other within their allowance."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.letters import spell_out
from sn_wer.languages.readings import has_scheme_sign
from sn_wer.languages.registry import Language, tables_language
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints, ints, ranges
from sn_wer.matching.arrays.vocabulary import PairFeature
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import Route, route_between
from sn_wer.matching.link import Link
from sn_wer.matching.source import SCRIPTS, Facing, Source
from sn_wer.text.words import cores_of
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, LATIN, script_of

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

# After a cluster, a y or a v, everyday spelling shows it too.
_ENDS_IN_A_SILENT_VOWEL = re.compile("[^्ं][^यव]_$").search


def _latin_partner(language: Language, one: str, other: str) -> Language | None:
    """If one of two scripts is Latin, the language whose tables spell the other in it."""
    return tables_language(one if other == LATIN else other, language) if LATIN in (one, other) else None


def _sign_of_a_scheme(one: str, other: str) -> int:
    """Of two linked words: 1 if one follows the other letter for letter, as IAST does, and -1 if it follows speech."""
    native, latin = sorted(cores_of([one, other]), key=lambda word: script_of[word] == LATIN)
    if script_of[latin] != LATIN or script_of[native] not in BRAHMIC_BLOCKS:
        return 0
    if _ENDS_IN_A_SILENT_VOWEL(spell_out(native)):
        return 1 if latin.endswith("a") else -1
    return int(has_scheme_sign(latin))


class TwoScripts(NamedTuple):
    """The part of a grid in which the reference is in one script, and the prediction in another."""

    grid: Grid
    matcher: Matcher
    reference_is_native: bool


class Scripts(Source):
    rung = Link.SCRIPT

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._matchers = Memo[tuple[Route, Language | None], Matcher](
            lambda key: Matcher(key[0], self._vocabulary, guarding=key[1])
        )
        self._signs = PairFeature(self._vocabulary, lambda *sides: list(map(_sign_of_a_scheme, *sides)))

    def matcher_between(self, one: str, other: str) -> Matcher | None:
        """None if words in these scripts never link."""
        route = one != other and self._linker.across_scripts and route_between(self._language, one, other)
        return self._matchers[route, _latin_partner(self._language, one, other)] if route else None

    def find(self, facing: Facing) -> None:
        self.mark(facing, self.across(facing), Link.SCRIPT)

    def across(self, facing: Facing) -> Iterator[TwoScripts]:
        """For each two scripts whose words may link."""
        for one, other in product(*facing.present):
            matcher = self.matcher_between(SCRIPTS[one], SCRIPTS[other])
            if matcher and len((grid := facing.between(one, other)).reference):
                yield TwoScripts(grid, matcher, matcher.route.script == SCRIPTS[one])

    def mark(self, facing: Facing, parts: Iterable[TwoScripts], link: Link) -> None:
        """One link depends on its row: "kara" is करा, but in a row of IAST or ITRANS it is कर."""
        held = [matcher.mark(grid, link, reference_is_native=is_native) for grid, matcher, is_native in parts]
        if any(map(len, held)) and facing.sides:
            cells = np.concatenate(held)
            facing.grid.links[cells[self._follow_a_scheme(facing, cells)]] = link

    def _follow_a_scheme(self, facing: Facing, cells: Ints) -> Flags:
        """Whether the other links in each cell's row show more signs of a scheme than of speech."""
        grid, reference = facing.grid, facing.sides[0]
        rows = reference.ends.searchsorted(grid.places_of(cells))
        linked = grid.cells_with(Link.SCRIPT, Link.SCRIPT)
        bounds = ints([reference.starts, reference.ends])[:, np.unique(rows)]
        firsts, stops = linked.searchsorted(grid.first_cells(bounds))
        linked = linked[ranges(firsts, stops - firsts)]
        places = grid.places_of(linked)
        signs = self._signs[grid.reference[places], grid.prediction[linked - grid.offsets[places]]]
        return np.bincount(reference.ends.searchsorted(places), signs, len(reference.ends))[rows] > 0
