"""Parse the tables that say what each spelling of a letter costs in another script."""

import re
from functools import cache
from typing import NamedTuple

from sn_wer.languages.brahmic import to_common
from sn_wer.languages.english import SYMBOLS
from sn_wer.languages.registry import LANGUAGES
from sn_wer.languages.table_files import NOTHING, parse_rows

SILENT_IN_ENGLISH = "SILENT"
LONGEST_SPELLING = 4

_COST = re.compile(r"(.+)([=+-])(\d+)")
_PARTNERS = "|".join([*LANGUAGES, *(language.script for language in LANGUAGES.values())])
_CONDITION = re.compile(
    rf"start|end|long-word|(first|last|one)-syllable|(after|before):(.|vowel|consonant|same)|with:({_PARTNERS})"
)
_SYMBOL_NAMES = {symbol: name for name, symbol in SYMBOLS.items()}


class CostRule(NamedTuple):
    """One line: what these letters' spellings cost where any one of the sets of conditions holds."""

    letters: tuple[str, ...]
    where: tuple[frozenset[str], ...]
    costs: dict[str, int]
    adjustments: dict[str, int]


@cache
def read_cost_rules(name: str) -> list[CostRule]:
    return parse_rows(name, _rule)


def _rule(letters: str, where: str, prices: str) -> CostRule:
    conditions = tuple(map(_conditions, where.split()))
    rule = CostRule(tuple(map(_letter, letters.split())), conditions or (frozenset(),), {}, {})
    for spelling, is_adjustment, amount in map(_price, prices.split()):
        (rule.adjustments if is_adjustment else rule.costs)[spelling] = amount
    return rule


@cache
def _letter(text: str) -> str:
    if len(letter := to_common(text)) != 1:
        raise ValueError(f"{text} is not one letter")
    return letter


@cache
def _conditions(text: str) -> frozenset[str]:
    conditions = frozenset(to_common(text).split("&"))
    if not all(map(_CONDITION.fullmatch, conditions)):
        raise ValueError(f"{text} is not a condition")
    return conditions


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
    if spelling[:1] in _SYMBOL_NAMES:
        return ".".join(_SYMBOL_NAMES[symbol] for symbol in spelling)
    return spelling or NOTHING
