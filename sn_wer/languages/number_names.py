"""Parse the tables of number names, units and titles. numbers/en.txt explains their format."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from sn_wer.languages.brahmic import VIRAMA, to_common
from sn_wer.languages.joins import cut_at
from sn_wer.languages.registry import Language, with_english
from sn_wer.languages.table_files import facts, parse_rows
from sn_wer.text.normalize import normalizer_for

Value = int | Fraction

SHORT_VOWELS = ("ु", "ि")


class Role(StrEnum):
    """What a word, or a part of one, does in a number."""

    NUMERAL = "numeral"
    NUMBER = "number"
    TENS = "tens"
    TEEN = "teen"
    SCALE = "scale"
    BEFORE = "before"
    AFTER = "after"
    POINT = "point"
    MINUS = "minus"
    AND = "and"
    WITH = "with"
    A = "a"
    THE = "the"
    TIMES = "times"
    PREFIX = "prefix"
    ENDING = "ending"
    DIGIT_ENDING = "digit-ending"
    LETTER = "letter"
    TEXT = "text"
    UNIT = "unit"
    SIGN = "sign"
    WORD = "word"
    SHORT = "short"
    MONTH = "month"
    SHORT_MONTH = "short-month"
    FIRST_HALF = "first-half"
    SECOND_HALF = "second-half"


COUNTING = frozenset({Role.NUMBER, Role.TENS, Role.SCALE, Role.TEEN, Role.AFTER, Role.BEFORE})
_WRITTEN = frozenset({Role.NUMERAL, Role.SIGN, Role.SHORT, Role.SHORT_MONTH})


class Part(NamedTuple):
    role: Role
    value: Value = 0
    name: str = ""
    """Of an ending, a unit or the like; and a numeral as it is written. A scale has one only if it is short."""

    @property
    def is_short_scale(self) -> bool:
        return self.role == Role.SCALE and bool(self.name)

    @property
    def is_a_number(self) -> bool:
        """Whether it is one by itself."""
        return (self.role in COUNTING or self.role == Role.NUMERAL) and not self.is_short_scale

    @property
    def is_written(self) -> bool:
        """Whether it is digits, a sign or an abbreviation, and so is said as something else."""
        return self.role in _WRITTEN or self.is_short_scale


Meaning = tuple[Part, ...]


def exact(text: str) -> Value:
    value = int(text) if text.isdecimal() else Fraction(text)
    return value.numerator if value.denominator == 1 else value


def _part(text: str) -> Part:
    if text[0].isdigit():
        value = exact(text.removesuffix("+"))
        is_scale = value >= 100 and str(value).strip("0") == "1"
        return Part(Role.TENS if text.endswith("+") else Role.SCALE if is_scale else Role.NUMBER, value)
    role, _, detail = text.partition(":")
    if Role(role) in (Role.BEFORE, Role.AFTER, Role.TIMES):
        return Part(Role(role), exact(detail))
    return (
        Part(Role.SCALE, int(detail), role)
        if role == Role.SHORT and detail.isdigit()
        else Part(Role(role), name=detail)
    )


def _names(meaning: str, names: str) -> list[tuple[str, Meaning]]:
    parts = tuple(map(_part, meaning.split()))
    found = []
    for name in names.split():
        first, _, second = name.partition("_")
        if second:
            found += [
                (first, (Part(Role.FIRST_HALF, name=name),)),
                (second, (Part(Role.SECOND_HALF, name=name), *parts)),
            ]
        else:
            found.append((name, parts))
    return found


@cache
def number_names(code: str) -> list[tuple[str, Meaning]]:
    """Each word of a language's table, with one of its meanings."""
    return [entry for entries in parse_rows(f"numbers/{code}", _names) for entry in entries]


@cache
def names_in(language: Language) -> list[tuple[str, Meaning]]:
    """Those of its own table and the English one, normalized."""
    words_of = normalizer_for(language.conventions()).words
    return [
        (name if name.isascii() else "".join(words_of(name)) or name, meaning)
        for code in with_english("numbers", language)
        for name, meaning in number_names(code)
    ]


def stem_of(name: str) -> str:
    """What stays of a name before the next one."""
    return name[:-1] if to_common(name[-1]) in (VIRAMA, *SHORT_VOWELS) else name


@cache
def _by_first_letters(language: Language) -> dict[str, list[tuple[str, str]]]:
    found = defaultdict(list)
    for name in dict.fromkeys(name for name, meaning in names_in(language) if meaning[0].role in COUNTING):
        found[name[:2]].append((max(stem_of(name), name[:2], key=len), name))
    return dict(found)


def names_starting(word: str, language: Language, most: int = 3) -> Iterator[tuple[str, ...]]:
    """Each run of numbers' names that a longer word may start with."""
    for stem, name in _by_first_letters(language).get(word[:2], ()) if most else ():
        if word.startswith(stem) and len(word) > len(name):
            yield (name,)
            for rest in {word[len(name) :], *(cut_at(word, len(stem)) or ())[1:]}:
                yield from ((name, *later) for later in names_starting(rest, language, most - 1))


@cache
def everyday_words(language: Language) -> frozenset[str]:
    """Those that are, or are spelled like, the name of a number, but mostly mean something else."""
    lines = (line for code in with_english("numbers", language) for line in facts(f"numbers/{code}", "everyday"))
    return frozenset(normalizer_for(language.conventions()).words(" ".join(map(" ".join, lines))))
