"""Parse the tables that say what each spelling of a letter costs in another script."""

import re
from functools import cache
from typing import NamedTuple

from sn_wer.languages.brahmic import to_common
from sn_wer.languages.letters import CODE, FLAGS, NEIGHBOURS
from sn_wer.languages.readings import SYMBOLS
from sn_wer.languages.registry import LANGUAGES
from sn_wer.languages.table_files import NOTHING, parse_rows
from sn_wer.text.writing_systems import NATIVE_SCRIPTS

SILENT_IN_ENGLISH = "SILENT"
LONGEST_SPELLING = 4

_COST = re.compile(r"(.+)([=+-])(\d+)")
_PARTNERS = {f"with:{name}" for name in (*LANGUAGES, *NATIVE_SCRIPTS)}
_EDGES = {"start": "after", "end": "before"}
_SYMBOL_NAMES = {symbol: name for name, symbol in SYMBOLS.items()}


class Condition(NamedTuple):
    """Holds for a situation whose bits under the mask have this value, in a table used with all of `partners`."""

    mask: int = 0
    value: int = 0
    partners: frozenset[str] = frozenset()


class CostRule(NamedTuple):
    """One line: what these letters' spellings cost where any one of the conditions holds."""

    letters: tuple[str, ...]
    where: tuple[Condition, ...]
    costs: dict[str, int]
    adjustments: dict[str, int]


@cache
def read_cost_rules(name: str) -> list[CostRule]:
    return parse_rows(name, _rule)


def _rule(letters: str, where: str, prices: str) -> CostRule:
    conditions = tuple(map(read_condition, where.split()))
    rule = CostRule(tuple(map(_letter, letters.split())), conditions or (Condition(),), {}, {})
    for spelling, is_adjustment, amount in map(_price, prices.split()):
        (rule.adjustments if is_adjustment else rule.costs)[spelling] = amount
    return rule


@cache
def _letter(text: str) -> str:
    if len(letter := to_common(text)) != 1:
        raise ValueError(f"{text} is not one letter")
    return letter


@cache
def read_condition(text: str) -> Condition:
    mask = value = 0
    parts = to_common(text).split("&")
    for part in set(parts) - _PARTNERS:
        side, _, neighbour = part.partition(":")
        if part in FLAGS:
            mask, value = mask | FLAGS[part], value | FLAGS[part]
        elif part in _EDGES:
            mask |= CODE << NEIGHBOURS[_EDGES[part]]
        elif side in NEIGHBOURS and len(neighbour) == 1:
            mask, value = mask | CODE << NEIGHBOURS[side], value | ord(neighbour) << NEIGHBOURS[side]
        else:
            raise ValueError(f"{text} is not a condition")
    return Condition(mask, value, frozenset(_PARTNERS.intersection(parts)))


@cache
def _price(text: str) -> tuple[str, bool, int]:
    if not (match := _COST.fullmatch(text)):
        raise ValueError(f"{text} is not spelling=cost, spelling+cost or spelling-cost")
    spelling, sign, amount = match.groups()
    return _spelling(spelling), sign != "=", -int(amount) if sign == "-" else int(amount)


def _spelling(text: str) -> str:
    if text in (NOTHING, SILENT_IN_ENGLISH):
        return text.replace(NOTHING, "")
    spelling = "".join(SYMBOLS[name] for name in text.split(".")) if text[0].isupper() else to_common(text)
    if len(spelling) > LONGEST_SPELLING:
        raise ValueError(f"{text} has over {LONGEST_SPELLING} letters")
    return spelling


def show_spelling(spelling: str) -> str:
    """A spelling as a table writes it."""
    if spelling != SILENT_IN_ENGLISH and spelling[:1] in _SYMBOL_NAMES:
        return ".".join(_SYMBOL_NAMES[symbol] for symbol in spelling)
    return spelling or NOTHING


def show_condition(condition: Condition) -> str:
    """A condition as a table in Devanagari or Arabic script writes it."""
    parts = [name for name, flag in FLAGS.items() if condition.value & flag]
    for edge, side in _EDGES.items():
        if condition.mask >> NEIGHBOURS[side] & CODE:
            neighbour = condition.value >> NEIGHBOURS[side] & CODE
            parts.append(f"{side}:{chr(neighbour)}" if neighbour else edge)
    return "&".join([*parts, *sorted(condition.partners)])
