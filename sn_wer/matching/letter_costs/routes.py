"""For two scripts, which tables relate their words."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from sn_wer.languages.brahmic import BARE_CONSONANTS, VIRAMA
from sn_wer.languages.cost_rules import read_cost_rules
from sn_wer.languages.letters import spell_out
from sn_wer.languages.readings import readings_of
from sn_wer.languages.registry import Language, tables_language
from sn_wer.languages.table_files import facts, has_table
from sn_wer.matching.letter_costs.costs import CostTable
from sn_wer.text.variants import URDU_LETTERS
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN, MEETEI_MAYEK, script_of

_FEWER_LETTERS = {"Gurmukhi": 1, MEETEI_MAYEK: 2, "Tamil": 3}
_PLAIN_CONSONANTS = str.maketrans({**BARE_CONSONANTS, VIRAMA: ""})


class Route(NamedTuple):
    """Relates native words, whose letters the tables list, to their spellings in another script."""

    script: str
    """Of the native words."""
    tables: tuple[CostTable, ...]
    """Any one may accept a spelling."""
    readings: Callable[[str], list[str]]
    common_words: frozenset[str] = frozenset()


def _table(names: list[str], *scripts: str) -> CostTable:
    return CostTable([rule for name in names for rule in read_cost_rules(name)], [f"with:{one}" for one in scripts])


@cache
def _common_words(language: Language, script: str) -> frozenset[str]:
    name = f"common-words/{language.code}"
    lines = facts(name, "word") if has_table(name) else []
    return frozenset(word for line in lines for word in line if script_of[word] == script)


@cache
def latin_route(language: Language) -> Route:
    """Its first table is that of everyday spellings."""
    everyday = [name for name in (f"languages/{language.code}", f"fitted/{language.code}") if has_table(name)]
    general = () if language.script == ARABIC else ("plain-schemes", "formal-schemes")
    schemes = [[name] for name in (*general, f"schemes/{language.code}") if has_table(name)]
    return Route(
        language.script,
        tuple(_table(names, language.script) for names in [everyday, *schemes]),
        partial(readings_of, common=_common_words(language, LATIN), has_schemes=bool(general)),
        _common_words(language, language.script),
    )


def arabic_script_tables(language: Language) -> list[str]:
    """How the language's Arabic letters write Brahmic ones. Most borrow Urdu's way."""
    return [own] if has_table(own := f"arabic-script/{language.code}") else ["urdu-script", "urdu-script-names"]


@cache
def _arabic_script_route(owner: Language, names: tuple[str, ...]) -> Route:
    tables = tuple(_table([name], owner.script) for name in names)
    return Route(owner.script, tables, lambda word: [word.translate(URDU_LETTERS)], _common_words(owner, owner.script))


@cache
def _brahmic_route(script: str, other: str) -> Route:
    table = _table(["brahmic-scripts"], script, other)
    return Route(script, (table,), lambda word: [spell_out(word).translate(_PLAIN_CONSONANTS)])


@cache
def route_between(language: Language, one: str, other: str) -> Route | None:
    """The route between two scripts, which is the same either way round. None if their words never match."""
    # The script with fewer letters goes second, so that the table lists each of its merges once.
    brahmic = sorted({one, other} & BRAHMIC_BLOCKS.keys(), key=lambda script: (_FEWER_LETTERS.get(script, 0), script))
    if not (owner := tables_language(brahmic[0] if brahmic else ARABIC, language)):
        return None
    if len(brahmic) == 2:
        return _brahmic_route(*brahmic)
    if brahmic and ARABIC in (one, other):
        return _arabic_script_route(owner, tuple(arabic_script_tables(language)))
    return latin_route(owner) if {one, other} == {owner.script, LATIN} else None
