"""Links between words that are listed outright: the tables' words and letters' names, and the user's accepted pairs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, compress
from typing import TYPE_CHECKING

import numpy as np

from sn_wer.languages.letter_names import letters_named, runs_among
from sn_wer.languages.registry import Language, tables_language
from sn_wer.languages.table_files import facts
from sn_wer.matching.arrays.integers import Ints, ints
from sn_wer.matching.arrays.known_pairs import KnownPairs
from sn_wer.matching.arrays.vocabulary import Feature, Pool
from sn_wer.matching.link import Link, Phrase
from sn_wer.matching.source import Facing, Source
from sn_wer.matching.sources.spelling import spelling_tables
from sn_wer.text.words import cores_of, split_edges
from sn_wer.text.writing_systems import MIXED, script_of

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

Partners = dict[str, set[str]]


def _partners_in(pairs: Iterable[tuple[str, str]]) -> Partners:
    partners: Partners = defaultdict(set)
    for one, other in pairs:
        partners[one].add(other)
        partners[other].add(one)
    return dict(partners)


@cache
def _listed_in_tables(script: str, language: Language) -> Partners:
    """Each @word line holds spellings of one word, in any script."""
    owner = tables_language(script, language)
    # In a language's own table, the spellings after the first word may be of other words too: main is मैं and में.
    romanized = facts(f"languages/{owner.code}", "word") if owner else []
    variants = [line for name in spelling_tables(script, language) for line in facts(name, "word")]
    pairs = [(word, other) for word, *others in romanized for other in others]
    return _partners_in(pairs + [pair for spellings in variants for pair in combinations(spellings, 2)])


def _link_of(one: str, other: str) -> Link:
    scripts = script_of[one], script_of[other]
    return Link.SCRIPT if scripts[0] != scripts[1] or MIXED in scripts else Link.SPELLING


class ListedWords(Source):
    rung = Link.SCRIPT

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._accepted = _partners_in((one[0], other[0]) for one, other in linker.accepted if len(one + other) == 2)
        self._pairs = Pool(3)
        self._known = KnownPairs(*ints([[], [], []]))
        self._looked_up = Feature(self._vocabulary, self._add_pairs)

    def find(self, facing: Facing) -> None:
        self._looked_up.table(facing.grid.reference, facing.grid.prediction)
        self._known.mark(facing.grid)

    def why(self, one: Phrase, other: Phrase) -> str | None:
        ways = [one + other, other + one] if len(one + other) == 2 else []
        if any(letters in letters_named(word, self._language) for word, letters in ways):
            return "Read letter by letter, one is the other."
        if any(partner in self.partners(word) for word, partner in ways):
            return "Your accepted pairs or the language's table list these as spellings of the whole word."
        return None

    def partners(self, word: str) -> Iterator[str]:
        core, (before, after) = split_edges(word)
        listed = _listed_in_tables(script_of[core], self._language).get(core, ())
        for other in (*self._accepted.get(core, ()), *listed, *letters_named(core, self._language)):
            yield before + other + after
        if core != word:
            yield from self._accepted.get(word, ())

    def _add_pairs(self, words: list[str]) -> Ints:
        wanted: Iterable[str] = words
        if not self._accepted:
            cores = cores_of(words)
            tables = {
                script: _listed_in_tables(script, self._language) for script in {*map(script_of.__getitem__, cores)}
            }
            listed_words = runs_among(cores, self._language).union(*(table.keys() & cores for table in tables.values()))
            wanted = compress(words, map(listed_words.__contains__, cores))
        listed = [(word, other, _link_of(word, other)) for word in wanted for other in self.partners(word)]
        if pairs := [pair for pair in listed if self._linker.across_scripts or pair[2] != Link.SCRIPT]:
            ones, others, links = zip(*pairs, strict=True)
            self._pairs.add(ints([self._vocabulary.numbers(ones), self._vocabulary.numbers(others), links]).T)
            self._known = KnownPairs(*self._pairs.values[: self._pairs.size].T)
        return np.zeros(len(words), np.int64)
