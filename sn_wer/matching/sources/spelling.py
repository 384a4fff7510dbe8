"""Links between two accepted spellings of one word: they have one plain spelling, or differ at little cost."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, compress, count
from operator import eq
from typing import TYPE_CHECKING

from sn_wer.caching import Memo
from sn_wer.languages.english import is_english, is_everyday_word, pronunciations
from sn_wer.languages.registry import ENGLISH, Language, tables_language
from sn_wer.languages.rewrite_rules import read_rewrites
from sn_wer.languages.spines import comparison_keys
from sn_wer.languages.table_files import facts, has_table
from sn_wer.matching.arrays.compiled import compiled, filled
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.vocabulary import Feature, PairFeature
from sn_wer.matching.letter_costs.variants import Variants, Verdict, variants_table
from sn_wer.matching.link import Link, WordPair
from sn_wer.matching.source import SCRIPT_NUMBERS, SCRIPTS, Facing, Source
from sn_wer.matching.sources.script import Scripts, TwoScripts
from sn_wer.text.words import LONGEST_WORD, cores_of, split_edges
from sn_wer.text.writing_systems import LATIN, MIXED, NO_SCRIPT, script_of

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

_SPELLING = Link.SPELLING.value
_ENGLISH_TABLE = "spelling/en"
_SHORTEST_NAME = 5
_IS_ROMAN_NUMERAL = re.compile("x*v?i*").fullmatch  # of those that differ as long vowels do
_IS_SPELLED_OUT = re.compile(r"(?![hm]+$)\d*(?:[b-df-hj-np-tv-xz]+|[a-z]+\d[a-z\d]*)").fullmatch  # BBC, V12; no hum
_ENDS_WITH_ENGLISH_O = re.compile("[ॉऑૉઑ](?:[क-हક-હ][़઼]?[्્])*[क-हક-હ]$").search
"""Spelled plainly, फ़ॉर्म would pass for "farm"."""


@cache
def spelling_tables(script: str, language: Language) -> list[str]:
    """The tables for words in a script, in the order in which they apply."""
    if script == LATIN:
        names = [] if language.is_basic else [_ENGLISH_TABLE, f"spelling/romanized/{language.code}"]
    else:
        names = [f"spelling/{owner.code}"] if (owner := tables_language(script, language)) else []
    return list(filter(has_table, names))


@cache
def _distinct_words(script: str, language: Language) -> dict[str, int]:
    """The words of the tables' @distinct lines, each with its line's number."""
    lines = [line for name in spelling_tables(script, language) for line in facts(name, "distinct")]
    return {word: number for number, words in enumerate(lines, start=1) for word in words}


def _rewritten(words: list[str], script: str, tables: list[str]) -> list[str]:
    text = "\n".join(words)
    for rewrite in (rewrite for name in tables for rewrite in read_rewrites(name, script)):
        text = rewrite(text)
    return [plain or word for plain, word in zip(text.split("\n"), words, strict=True)]


def plain_spellings(words: list[str], language: Language) -> list[str]:
    by_script = defaultdict(list)
    for word in words:
        by_script[script_of[word] if len(word) <= LONGEST_WORD else NO_SCRIPT].append(word)
    plain: dict[str, str] = {}
    for script, group in by_script.items():
        plain.update(zip(group, _rewritten(group, script, spelling_tables(script, language)), strict=True))
    return [plain[word] for word in words]


def _have_one_edge(one: str, other: str) -> bool:
    return split_edges(one)[1] == split_edges(other)[1]


def _is_american(word: str, language: Language) -> bool:
    """Whether this is taken for English, and is no British spelling or drawn-out filler, which a table rewrites."""
    return (language is ENGLISH or is_english(word)) and _rewritten([word], LATIN, [_ENGLISH_TABLE]) == [word]


def _may_be_a_name(word: str) -> bool:
    return not is_english(word) or (len(word) >= _SHORTEST_NAME and not is_everyday_word(word))


def are_rivals(one: str, other: str, language: Language) -> bool:
    """Whether they differ however alike they look: numerals, initials, listed so, or English and not one name."""
    cores = cores_of([one, other])
    if all(map(_IS_ROMAN_NUMERAL, cores)):
        return True
    if "digits-are-letters" not in language.traits and any(map(_IS_SPELLED_OUT, cores)):
        return True
    listed = _distinct_words(script_of[cores[0]], language)
    if cores[0] in listed or cores[1] in listed:
        return listed.get(cores[0]) == listed.get(cores[1])
    if not all(core.isascii() and _is_american(core, language) for core in cores):
        return False
    ways = [set(pronunciations()[core].split(",")) for core in cores if is_english(core)]
    return (len(ways) == 2 and ways[0].isdisjoint(ways[1])) or not all(map(_may_be_a_name, cores))


@cache
def _variants_language(script: str, language: Language) -> Language | None:
    """Whose table of variants applies to words in a script, if any does."""
    owner = tables_language(script, language)
    return owner if owner and has_table(variants_table(owner)) else None


def variant_keys(plain: list[str], script: str, language: Language) -> list[str]:
    """Only words whose plain spellings have one key may be spellings of one word."""
    owner = _variants_language(script, language)
    return comparison_keys(plain, variants_table(owner)) if owner else plain


class Spellings(Source):
    rung = Link.SPELLING

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        language, vocabulary, self._scripts = linker.language, linker.vocabulary, linker.scripts
        self._plain = Feature(vocabulary, lambda words: vocabulary.numbers(plain_spellings(words, language)))
        self._keys = Memo[str, Feature](lambda script: Feature(vocabulary, partial(self._keys_of, script)))
        self._variants = Memo(Variants)
        self._judged = PairFeature(vocabulary, self._do_link)
        self.plain_native = Feature(vocabulary, self._plain_natives)
        """The spelling that a word in another script may follow instead."""

    def find(self, facing: Facing) -> None:
        for script in set(facing.present[0]).intersection(facing.present[1]):
            if script > SCRIPT_NUMBERS[MIXED]:
                self._mark_within(facing.between(script, script), SCRIPTS[script])
        scripts = self._linker.source(Scripts)
        parts = (own for part in scripts.across(facing) for own in self._spelled_plainly(part))
        scripts.mark(facing, parts, Link.SPELLING)

    def _spelled_plainly(self, part: TwoScripts) -> Iterator[TwoScripts]:
        grid = part.grid
        reference, prediction = self.plain_native[grid.reference], self.plain_native[grid.prediction]
        if (changed := reference != grid.reference).any():
            yield part._replace(grid=grid._replace(reference=reference * changed, prediction=prediction))
        if (changed := prediction != grid.prediction).any():
            yield part._replace(grid=grid._replace(reference=reference, prediction=prediction * changed))

    def verdicts(self, pairs: list[WordPair], script: str) -> list[Verdict | None]:
        """For words in a script that share a key: None for rivals, and a cost of 0 for one plain spelling."""
        words = list(chain.from_iterable(pairs))
        plain, owner = self._plain_of(words), _variants_language(script, self._language)
        found = dict.fromkeys(compress(count(), map(eq, plain[::2], plain[1::2])), Verdict(0))
        if owner and len(found) < len(pairs):
            near = self._variants[owner].verdicts(cores_of(words), cores_of(plain))
            found = {place: own for place, own in near.items() if _have_one_edge(*pairs[place])} | found
        kept = {place: own for place, own in found.items() if not are_rivals(*pairs[place], self._language)}
        return list(map(kept.get, range(len(pairs))))

    def _plain_of(self, words: list[str]) -> list[str]:
        return self._vocabulary.spell(self._plain[self._vocabulary.numbers(words)])

    def _keys_of(self, script: str, words: list[str]) -> list[int]:
        return list(map(hash, variant_keys(self._plain_of(words), script, self._language)))

    def _mark_within(self, grid: Grid, script: str) -> None:
        keys = self._keys[script].table(grid.reference, grid.prediction)
        found = filled(partial(_find_alike, grid, keys, keys.take(grid.prediction)), len(grid.reference), 3)
        if len(found):
            grid.links[found[self._judged[found[:, 1], found[:, 2]] > 0, 0]] = _SPELLING

    def _do_link(self, words: list[str], others: list[str]) -> list[bool]:
        """All the words are in one script."""
        verdicts = self.verdicts(list(zip(words, others, strict=True)), script_of[words[0]])
        return [bool(verdict and verdict.links) for verdict in verdicts]

    def _plain_natives(self, words: list[str]) -> Ints:
        """A plain Latin spelling has lost its long vowels, so it would pass for words that the written one does not."""
        numbers = self._vocabulary.numbers(words)
        scripts = self._scripts[numbers]
        plain = self._plain[numbers * (scripts > SCRIPT_NUMBERS[LATIN])]
        changed = ((plain > 0) & (plain != numbers) & (self._scripts[plain] == scripts)).nonzero()[0]
        for place, core in zip(changed.tolist(), cores_of(self._vocabulary.spell(numbers[changed])), strict=True):
            if core not in _distinct_words(script_of[core], self._language) and not _ENDS_WITH_ENGLISH_O(core):
                numbers[place] = plain[place]
        return numbers


@compiled
def _find_alike(grid: Grid, keys: Ints, prediction_keys: Ints, found: Ints) -> int:
    """List each cell whose words share a key and have no link yet, with those words in order."""
    reference, prediction, low, high, offsets, links = grid
    count = 0
    for p in range(len(reference)):
        word, own = reference[p], keys[reference[p]]
        others, other_keys, differing = prediction[low[p] : high[p]], prediction_keys[low[p] : high[p]], 0
        for index in range(len(others)):  # with no branch, since most words have none
            differing += (other_keys[index] == own) & (others[index] != word)
        for q in range(low[p], high[p] if differing else 0):
            if prediction_keys[q] == own and links[offsets[p] + q] > _SPELLING:
                if count < len(found):
                    found[count, 0] = offsets[p] + q
                    found[count, 1], found[count, 2] = min(word, prediction[q]), max(word, prediction[q])
                count += 1
    return count
