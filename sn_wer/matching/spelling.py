"""Links between two accepted spellings of one word: the tables reduce both to one plain spelling."""

from collections import defaultdict
from functools import cache

import numpy as np

from sn_wer.languages.english import is_english
from sn_wer.languages.registry import ENGLISH, Language, tables_language
from sn_wer.languages.rewrite_rules import read_rewrites
from sn_wer.languages.table_files import facts, has_table
from sn_wer.matching.compiled import Ints, compiled, ints
from sn_wer.matching.grid import Grid, Link
from sn_wer.matching.script import SCRIPT_NUMBERS, ScriptLinks, present
from sn_wer.matching.vocabulary import Feature, Vocabulary
from sn_wer.text.words import LONGEST_WORD, split_edges
from sn_wer.text.writing_systems import LATIN, MIXED, NO_SCRIPT, script_of

_SPELLING = Link.SPELLING.value
_ENGLISH_TABLE = "spelling/en"
_ENGLISH_WORDS = -1


def spelling_tables(script: str, language: Language) -> list[str]:
    """The tables for words in a script, in the order in which they apply."""
    if script == LATIN:
        names = [_ENGLISH_TABLE, f"spelling/romanized/{language.code}"]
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


def rival_groups(words: list[str], language: Language) -> list[int]:
    """Words with one number, other than 0, are different words however alike they look.

    English words are such a group, less the British spellings that the English table relates to American ones.
    """
    cores = [split_edges(word)[0] for word in words]
    english = [core for core in cores if core.isascii() and (language is ENGLISH or is_english(core))]
    american = _rewritten(english, LATIN, [_ENGLISH_TABLE]) if english else []
    rivals = {word for word, plain in zip(english, american, strict=True) if word == plain}
    return [
        _distinct_words(script_of[core], language).get(core, _ENGLISH_WORDS if core in rivals else 0) for core in cores
    ]


class SpellingLinks:
    def __init__(self, language: Language, vocabulary: Vocabulary, script_links: ScriptLinks) -> None:
        self.plain = Feature(vocabulary, lambda words: vocabulary.numbers(plain_spellings(words, language)))
        self._rivals = Feature(vocabulary, lambda words: ints(rival_groups(words, language)))
        self._script_links = script_links

    def mark(self, grid: Grid) -> None:
        scripts = self._script_links.scripts
        references, predictions = scripts[grid.reference], scripts[grid.prediction]
        ones, others = (
            {script for script in present(side) if script > SCRIPT_NUMBERS[MIXED]} for side in (references, predictions)
        )
        for script in ones & others:
            own = (
                grid if len(ones | others) == 1 else grid.facing_each_other(references == script, predictions == script)
            )
            both = np.concatenate((own.reference, own.prediction))
            _mark_alike(own, self.plain.table(both), self._rivals.table(both))
        if len(ones | others) > 1:
            self._mark_across_scripts(grid)

    def _mark_across_scripts(self, grid: Grid) -> None:
        """A word in another script may follow the plain spelling."""
        reference, prediction = self.plain_native(grid.reference), self.plain_native(grid.prediction)
        for changed in (
            grid._replace(reference=reference * (reference != grid.reference), prediction=prediction),
            grid._replace(reference=reference, prediction=prediction * (prediction != grid.prediction)),
        ):
            if changed.reference.any() and changed.prediction.any():
                self._script_links.mark(changed, Link.SPELLING)

    def plain_native(self, words: Ints) -> Ints:
        """A plain Latin spelling has lost its long vowels, so it would pass for words that the written one does not."""
        native = words * (self._script_links.scripts[words] > SCRIPT_NUMBERS[LATIN])
        return np.where((native > 0) & (self._rivals[native] == 0), self.plain[native], words)


@compiled
def _mark_alike(grid: Grid, plain: Ints, rivals: Ints) -> None:
    reference, prediction, low, high, offsets, links = grid
    for p in range(len(reference)):
        word = reference[p]
        if word:
            for q in range(low[p], high[p]):
                other = prediction[q]
                if plain[other] == plain[word] and not (rivals[word] and rivals[word] == rivals[other]):
                    links[offsets[p] + q] = min(_SPELLING, links[offsets[p] + q])
