"""For two scripts, which tables relate their words, and a fast way to apply them to many pairs."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from sn_wer.caching import Memo
from sn_wer.scripts.brahmic import BARE_CONSONANTS, VIRAMA
from sn_wer.scripts.english import Reading, readings_of
from sn_wer.scripts.languages import USUAL_LANGUAGE, Language, find_language
from sn_wer.scripts.letters import letters_of, spell_out
from sn_wer.scripts.search import cheapest_costs, reachable_skeletons
from sn_wer.scripts.skeleton import skeleton
from sn_wer.scripts.table import ALLOWANCE, Choices, Table
from sn_wer.scripts.table_files import TABLES, read_table
from sn_wer.text.encodings import URDU_LETTERS
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN

LONGEST_WORD = 100
"""Longer words are a model's loops, and match only themselves."""

_FEWER_LETTERS = {"Gurmukhi": 1, "Tamil": 2}
_PLAIN_CONSONANTS = str.maketrans({**BARE_CONSONANTS, VIRAMA: ""})
_EDGES = re.compile(r"([!-/:-@\[-`{-~।॥،؛؟۔‐-‧]*)(.*?)([!-/:-@\[-`{-~।॥،؛؟۔‐-‧]*)", re.DOTALL)


def split_edges(word: str) -> tuple[str, tuple[str, str]]:
    """A word without the punctuation around it, which is still there if normalization is told to keep it."""
    if word[0].isalnum() and word[-1].isalnum():
        return word, ("", "")
    before, core, after = _EDGES.fullmatch(word).groups()  # type: ignore[union-attr]
    return core, (before, after)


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
        files = [[read_table(name) for name in names] for names in table_names]
        self._rules = [[rule for file in layers for rule in file.rules] for layers in files]
        self._habits = {pair for layers in files for file in layers for pair in file.word_habits}
        self.tables = self.tables_up_to(ALLOWANCE)
        self._native = Memo(self._prepare_native, capacity=30_000)
        self._spelled = Memo(self._prepare_spelled, capacity=30_000)
        self.accepts = Memo(self._accepts, capacity=200_000)

    def tables_up_to(self, ceiling: int) -> list[Table]:
        return [Table(rules, self._always, ceiling) for rules in self._rules]

    def is_habit(self, native: str, spelled: str) -> bool:
        return (native, spelled) in self._habits

    def pairs(self, natives: Iterable[str], spelled_words: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Every (native word, accepted spelling) among these words."""
        by_key: dict[str, list[str]] = {}
        for spelled in spelled_words:
            for key in self._spelled[spelled][0]:
                if key in by_key:
                    by_key[key].append(spelled)
                else:
                    by_key[key] = [spelled]
        accepts = self.accepts
        for native in natives:
            for key in self._native[native][0]:
                if key in by_key:
                    for spelled in by_key[key]:
                        if accepts[native, spelled]:
                            yield native, spelled

    def _prepare_native(self, word: str) -> tuple[tuple[str, ...], list[list[Choices]]]:
        if len(word) > LONGEST_WORD:
            return (), []
        core, _ = split_edges(word)
        letters = letters_of(core, self.script)
        ways = [list(map(table.choices.__getitem__, letters)) for table in self.tables]
        keys = {skeleton(spelled) for native, spelled in self._habits if native == core}
        return tuple(keys.union(*map(reachable_skeletons, ways))), ways

    def _prepare_spelled(self, word: str) -> tuple[tuple[str, ...], list[tuple[str, Reading]]]:
        if len(word) > LONGEST_WORD:
            return (), []
        readings = [(skeleton(reading[0]), reading) for reading in self.readings(split_edges(word)[0])]
        return tuple({key for key, _ in readings}), readings

    def _accepts(self, pair: tuple[str, str]) -> bool:
        keys, ways = self._native[pair[0]]
        readings = [reading for key, reading in self._spelled[pair[1]][1] if key in keys]
        if not readings:
            return False
        (native, native_edges), (spelled, spelled_edges) = map(split_edges, pair)
        if native_edges != spelled_edges:
            return False
        return self.is_habit(native, spelled) or any(
            cheapest_costs(letters, reading, ALLOWANCE) for letters in ways for reading in readings
        )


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
