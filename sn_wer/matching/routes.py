"""For two scripts, which tables relate their words, and a fast way to apply them to many pairs."""

import string
from array import array
from collections.abc import Callable, Iterable
from functools import cache, reduce
from operator import and_
from typing import NamedTuple

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import BARE_CONSONANTS, VIRAMA
from sn_wer.languages.english import Reading, readings_of
from sn_wer.languages.registry import USUAL_LANGUAGE, Language, find_language
from sn_wer.languages.letters import Letter, letters_of, spell_out
from sn_wer.matching.search import cheapest_costs, impossible_outline, reachable_skeletons
from sn_wer.matching.skeleton import outline, skeleton
from sn_wer.matching.costs import ALLOWANCE, Choices, CostTable, choices_in
from sn_wer.languages.table_files import TABLES, read_rules
from sn_wer.text.variants import URDU_LETTERS
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN, NO_SCRIPT, script_of

LONGEST_WORD = 100
"""Longer words are a model's loops, and match only themselves."""

_VERDICTS_KEPT = 128
_FEWER_LETTERS = {"Gurmukhi": 1, "Tamil": 2}
_PLAIN_CONSONANTS = str.maketrans({**BARE_CONSONANTS, VIRAMA: ""})
_PUNCTUATION = string.punctuation + "।॥،؛؟۔‐–—‘’“”…«»"


def split_edges(word: str) -> tuple[str, tuple[str, str]]:
    """A word without the punctuation around it, which is still there if normalization is told to keep it."""
    core = word.strip(_PUNCTUATION)
    if core in (word, ""):
        return word, ("", "")
    before, _, after = word.partition(core)
    return core, (before, after)


def _is_candidate(word: str) -> bool:
    return len(word) <= LONGEST_WORD and script_of[word] != NO_SCRIPT


def _key(skeleton: str) -> int:
    return hash(skeleton) & 0x3FFFFFFF


class _Native(NamedTuple):
    word: str
    keys: "array[int]"
    """Hashes, packed: looking through them is the hottest loop, and is bound by memory."""
    impossible: int
    verdicts: dict[str, bool]
    ways: tuple[tuple[int, tuple[Choices, ...]], ...]
    """For each table, the outline bits that it cannot give, and the letters' choices."""
    edges: tuple[str, str]


class _Spelled(NamedTuple):
    core: str
    edges: tuple[str, str]
    readings: list[tuple[int, int, Reading]]
    """Each after its key and its outline."""


class Route:
    """Relates words in `script`, whose letters the tables list, to their spellings in another script."""

    def __init__(
        self,
        script: str,
        table_names: Iterable[Iterable[str]],
        readings: Callable[[str], list[Reading]],
        always: Iterable[str] = (),
    ) -> None:
        self.script = script
        self.readings = readings
        self._always = tuple(always)
        files = [[read_rules(name) for name in names] for names in table_names]
        self._rules = [[rule for file in layers for rule in file.rules] for layers in files]
        self._habits: dict[str, set[str]] = {}
        for word, habit in (pair for layers in files for file in layers for pair in file.word_habits):
            self._habits.setdefault(word, set()).add(habit)
        self.tables = self.tables_up_to(ALLOWANCE)
        self._choices = Memo[Letter, list[Choices]](lambda letter: choices_in(self.tables, letter))
        self._native = Memo(self._prepare_native, capacity=30_000)
        self._spelled = Memo(self._prepare_spelled, capacity=30_000)
        self._index_entries = Memo(self._index_entries_of, capacity=30_000)

    def tables_up_to(self, ceiling: int) -> list[CostTable]:
        return [CostTable(rules, self._always, ceiling) for rules in self._rules]

    def is_habit(self, native: str, spelled: str) -> bool:
        return spelled in self._habits.get(native, ())

    def pairs(self, natives: Iterable[str], spelled_words: Iterable[str]) -> list[tuple[str, str]]:
        """Every (native word, accepted spelling) among these words, some more than once."""
        by_key: dict[int, tuple[tuple[int, str], ...]] = {}
        for entries in map(self._index_entries.__getitem__, spelled_words):
            for key, entry in entries:
                by_key[key] = by_key[key] + entry if key in by_key else entry
        among_present = set(by_key).intersection
        found = []
        for native in map(self._native.__getitem__, natives):
            word, keys, impossible, verdicts, _, _ = native
            for key in among_present(keys):
                for bits, spelling in by_key[key]:
                    if not bits & impossible:
                        verdict = verdicts.get(spelling)
                        if verdict or (verdict is None and self._decide(native, spelling)):
                            found.append((word, spelling))
        return found

    def _prepare_native(self, word: str) -> _Native:
        core, edges = split_edges(word)
        if not _is_candidate(word):
            return _Native(word, array("i"), 0, {}, (), edges)
        ways = list(zip(*map(self._choices.__getitem__, letters_of(core, self.script)), strict=True))
        impossible = list(map(impossible_outline, ways))
        keys = set().union(*map(reachable_skeletons, ways))
        impossible_in_all = reduce(and_, impossible)
        for habit in self._habits.get(core, ()):
            keys.add(skeleton(habit))
            impossible_in_all &= ~outline(habit)
        return _Native(
            word, array("i", map(_key, keys)), impossible_in_all, {}, tuple(zip(impossible, ways, strict=True)), edges
        )

    def _prepare_spelled(self, word: str) -> _Spelled:
        core, edges = split_edges(word)
        readings = self.readings(core) if _is_candidate(word) else []
        return _Spelled(
            core, edges, [(_key(skeleton(reading[0])), outline(reading[0]), reading) for reading in readings]
        )

    def _index_entries_of(self, word: str) -> tuple[tuple[int, tuple[tuple[int, str]]], ...]:
        """For each key: the outline bits that all its readings have, and the word."""
        common_bits: dict[int, int] = {}
        for key, bits, _ in self._spelled[word].readings:
            common_bits[key] = common_bits.get(key, bits) & bits
        return tuple([(key, ((bits, word),)) for key, bits in common_bits.items()])

    def _decide(self, native: _Native, spelling: str) -> bool:
        if len(native.verdicts) >= _VERDICTS_KEPT:
            native.verdicts.clear()
        verdict = native.verdicts[spelling] = self._accepts(native, self._spelled[spelling])
        return verdict

    def _accepts(self, native: _Native, spelled: _Spelled) -> bool:
        if native.edges != spelled.edges:
            return False
        for impossible, letters in native.ways:
            for key, bits, reading in spelled.readings:
                if not bits & impossible and key in native.keys and cheapest_costs(letters, reading, ALLOWANCE):
                    return True
        return self.is_habit(split_edges(native.word)[0], spelled.core)


def latin_tables(language: Language) -> list[str]:
    """The language's own table, and on top of it the costs fitted to data, if there are any."""
    fitted = f"fitted/{language.code}"
    return [f"languages/{language.code}", *([fitted] if (TABLES / f"{fitted}.txt").exists() else [])]


@cache
def _latin_route(language: Language) -> Route:
    schemes = [] if language.script == ARABIC else [["schemes"]]
    return Route(language.script, [latin_tables(language), *schemes], readings_of, [f"with:{language.script}"])


@cache
def _arabic_script_route(script: str) -> Route:
    return Route(
        script,
        [["urdu-script"], ["urdu-script-names"]],
        lambda word: [(word.translate(URDU_LETTERS), 0)],
        [f"with:{script}"],
    )


@cache
def _brahmic_route(script: str, other: str) -> Route:
    return Route(
        script,
        [["brahmic-scripts"]],
        lambda word: [(spell_out(word).translate(_PLAIN_CONSONANTS), 0)],
        [f"with:{script}", f"with:{other}"],
    )


@cache
def route_between(language: Language, one: str, other: str) -> Route | None:
    """The route between two scripts, which is the same either way round. None if their words never match."""
    # The script with fewer letters goes second, so that the table lists each of its merges once.
    brahmic = sorted({one, other} & BRAHMIC_BLOCKS.keys(), key=lambda script: (_FEWER_LETTERS.get(script, 0), script))
    if len(brahmic) == 2:
        return _brahmic_route(*brahmic)
    if brahmic and ARABIC in (one, other):
        return _arabic_script_route(*brahmic)
    native = one if other == LATIN else other
    if LATIN not in (one, other) or native not in USUAL_LANGUAGE:
        return None
    if native == language.script:
        return _latin_route(language)
    # Hindi in Urdu script against romanized Hindi is Roman Urdu's problem, not Arabizi's.
    return _latin_route(find_language("ur") if native == ARABIC else USUAL_LANGUAGE[native])
