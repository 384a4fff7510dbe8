"""Parse the table files. docs/languages.md describes their format."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sn_wer.languages.brahmic import to_common
from sn_wer.languages.english import SYMBOLS

TABLES = Path(__file__).parent / "tables"
SILENT = "∅"
SILENT_IN_ENGLISH = "SILENT"

_FACTS = ("names", "script", "traits", "own-letters")
_COST = re.compile(r"(.+)([=+-])(\d+)")
_CONDITION = re.compile(
    r"start|end|long-word|(first|last|one)-syllable|(after|before):(.|vowel|consonant|same)|with:\w+"
)
_SYMBOL_NAMES = {symbol: name for name, symbol in SYMBOLS.items()}


@dataclass(frozen=True)
class Rule:
    """One line: what these letters' spellings cost where any one of the sets of conditions holds."""

    letters: tuple[str, ...]
    where: tuple[frozenset[str], ...]
    costs: dict[str, int]
    adjustments: dict[str, int]


@dataclass
class TableFile:
    rules: list[Rule] = field(default_factory=list)
    word_habits: list[tuple[str, str]] = field(default_factory=list)


def _lines(name: str) -> list[str]:
    text = unicodedata.normalize("NFC", (TABLES / f"{name}.txt").read_text(encoding="utf-8-sig"))
    return [line.partition("#")[0].strip() for line in text.splitlines()]


def read_facts(name: str) -> dict[str, list[str]]:
    """What a language's file says of the language itself."""
    entries = (line[1:].split() for line in _lines(name) if line.startswith("@"))
    return {keyword: values for keyword, *values in entries if keyword in _FACTS}


@cache
def read_rules(name: str) -> TableFile:
    """Read `tables/NAME.txt`, with the tables that it includes."""
    table = TableFile()
    for number, line in enumerate(_lines(name), start=1):
        try:
            _add_line(table, line)
        except (ValueError, KeyError) as error:
            raise ValueError(f"tables/{name}.txt, line {number}: cannot read {line!r} ({error})") from None
    return table


def _add_line(table: TableFile, line: str) -> None:
    if line.startswith("@"):
        keyword, *values = line[1:].split()
        if keyword == "include":
            included = read_rules(*values)
            table.rules += included.rules
            table.word_habits += included.word_habits
        elif keyword == "word":
            table.word_habits += [(values[0], spelling) for spelling in values[1:]]
        elif keyword not in _FACTS:
            raise ValueError(f"@{keyword} is not a keyword")
    elif line:
        letters, where, prices = (column.split() for column in line.split("|"))
        conditions = tuple(frozenset(map(_condition, choice.split("&"))) for choice in where)
        rule = Rule(tuple(map(to_common, letters)), conditions or (frozenset(),), {}, {})
        for price in prices:
            if not (match := _COST.fullmatch(price)):
                raise ValueError(f"{price} is not spelling=cost, spelling+cost or spelling-cost")
            spelling, sign, amount = match.groups()
            if sign == "=":
                rule.costs[_parse_spelling(spelling)] = int(amount)
            else:
                rule.adjustments[_parse_spelling(spelling)] = int(sign + amount)
        table.rules.append(rule)


def _condition(text: str) -> str:
    if not _CONDITION.fullmatch(condition := to_common(text)):
        raise ValueError(f"{text} is not a condition")
    return condition


def _parse_spelling(text: str) -> str:
    if text == SILENT:
        return ""
    if text[0].isupper() and text != SILENT_IN_ENGLISH:
        return "".join(SYMBOLS[name] for name in text.split("."))
    return to_common(text)


def show_spelling(spelling: str) -> str:
    """A spelling as a table writes it."""
    if spelling[:1] in _SYMBOL_NAMES:
        return ".".join(_SYMBOL_NAMES[symbol] for symbol in spelling)
    return spelling or SILENT
