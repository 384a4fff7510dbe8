"""Links that are listed outright: the tables' @word lines, and the user's accepted pairs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, compress

import numpy as np

from sn_wer.languages.registry import Language, tables_language
from sn_wer.languages.table_files import facts
from sn_wer.matching.compiled import Flags, Ints, ints
from sn_wer.matching.grid import LINK, PREDICTION_WORDS, REFERENCE_WORDS, Grid, Link, Rows, spans_of
from sn_wer.matching.known_pairs import KnownPairs
from sn_wer.matching.labelled_spans import Labelled, Runs, SpanLabels
from sn_wer.matching.spelling import spelling_tables
from sn_wer.matching.vocabulary import Feature, Pool, Vocabulary
from sn_wer.text.words import cores_of, split_edges
from sn_wer.text.writing_systems import MIXED, script_of

Phrase = tuple[str, ...]
Partners = dict[Phrase, set[Phrase]]


def partners_in(pairs: Iterable[tuple[Phrase, Phrase]]) -> Partners:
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
    pairs += [pair for spellings in variants for pair in combinations(spellings, 2)]
    return partners_in(((one,), (other,)) for one, other in pairs)


@lru_cache(64)
def _listed_words(scripts: frozenset[str], language: Language) -> frozenset[str]:
    return frozenset(word for script in scripts for (word,) in _listed_in_tables(script, language))


def link_of(one: Phrase, other: Phrase) -> Link:
    """The rung at which a listed pair counts."""
    if len(one) != len(other):
        return Link.SPACING
    scripts = script_of[one[0]], script_of[other[0]]
    return Link.SCRIPT if len(one) == 1 and (scripts[0] != scripts[1] or MIXED in scripts) else Link.SPELLING


class Lexicon:
    def __init__(self, language: Language, vocabulary: Vocabulary, accepted: Partners, *, across_scripts: bool) -> None:
        self._across_scripts = across_scripts
        self._language = language
        self._vocabulary = vocabulary
        self._accepted = accepted
        self._pairs = Pool(3)
        self._known = KnownPairs(*ints([[], [], []]))
        self._looked_up = Feature(vocabulary, self._add_pairs)
        self._phrases: dict[str, list[Phrase]] = defaultdict(list)
        for phrase, partners in accepted.items():
            if len(phrase) > 1 or any(len(partner) > 1 for partner in partners):
                self._phrases[phrase[0]].append(phrase)
        in_phrases = {word for phrases in self._phrases.values() for phrase in phrases for word in phrase}
        self._is_in_a_phrase = Feature(vocabulary, lambda words: [word in in_phrases for word in words])
        self._labels = SpanLabels(self._label)

    def partners(self, word: str) -> Iterator[str]:
        core, (before, after) = split_edges(word)
        for listed in (self._accepted, _listed_in_tables(script_of[core], self._language)):
            if (core,) in listed:
                yield from (before + other[0] + after for other in listed[core,] if len(other) == 1)
        if core != word:
            yield from (other[0] for other in self._accepted.get((word,), ()) if len(other) == 1)

    def lists(self, one: str, other: str) -> bool:
        is_accepted = tuple(other.split()) in self._accepted.get(tuple(one.split()), ())
        return is_accepted or other in self.partners(one) or one in self.partners(other)

    def _add_pairs(self, words: list[str]) -> Ints:
        wanted: Iterable[str] = words
        if not self._accepted:
            cores = cores_of(words)
            listed_words = _listed_words(frozenset(map(script_of.__getitem__, cores)), self._language)
            wanted = compress(words, map(listed_words.__contains__, cores))
        listed = [(word, other, link_of((word,), (other,))) for word in wanted for other in self.partners(word)]
        if pairs := [pair for pair in listed if self._across_scripts or pair[2] != Link.SCRIPT]:
            ones, others, links = zip(*pairs, strict=True)
            self._pairs.add(ints([self._vocabulary.numbers(ones), self._vocabulary.numbers(others), links]).T)
            self._known = KnownPairs(*self._pairs.values[: self._pairs.size].T)
        return np.zeros(len(words), np.int64)

    def mark(self, grid: Grid) -> None:
        self._looked_up.table(grid.reference, grid.prediction)
        self._known.mark(grid)

    def phrase_spans(self, grid: Grid, sides: tuple[Rows, Rows], rows: Flags) -> Ints:
        if not self._phrases:
            return spans_of([])
        reference, prediction = (self._runs(side.words * side.spread(rows)) for side in sides)
        spans = self._labels.linked(grid, reference, prediction, Link.SPACING)
        spans[spans[:, REFERENCE_WORDS] == spans[:, PREDICTION_WORDS], LINK] = Link.SPELLING
        return spans

    def _runs(self, words: Ints) -> Runs:
        listed = words * self._is_in_a_phrase[words]
        return Runs.of(listed, np.roll(listed, 1) > 0)

    def _label(self, numbers: tuple[int, ...]) -> Iterator[Labelled]:
        words = tuple(map(self._vocabulary.words.__getitem__, numbers))
        for start, word in enumerate(words):
            for phrase in self._phrases.get(word, ()):
                if words[start : start + len(phrase)] == phrase:
                    yield Labelled(start, len(phrase), [phrase], self._accepted[phrase])
