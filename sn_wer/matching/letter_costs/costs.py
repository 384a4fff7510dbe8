"""What each spelling of a letter costs, given its surroundings."""

from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from sn_wer.languages import cost_rules
from sn_wer.languages.cost_rules import CostRule, read_cost_rules
from sn_wer.languages.english import SOUNDS, VOWEL_SOUNDS
from sn_wer.languages.letters import CODE
from sn_wer.languages.readings import MARKS
from sn_wer.languages.registry import Language
from sn_wer.matching.arrays.compiled import compiled, filled, hashed, inlined, unsigned
from sn_wer.matching.arrays.integers import Ints, ints

ALLOWANCE = 100
"""A spelling is accepted if the costs of its letters add up to no more than this."""

IMPOSSIBLE = 10_000
SYMBOL_BITS = 16

# The columns of a priced situation. START and STOP bound its spellings, and the next three are their outline.
START, STOP, FIRST, LAST, INNER, SILENT, SILENT_IN_ENGLISH = range(7)
# The columns of a priced spelling.
COST, SYMBOLS, MASK, LENGTH = range(4)
SILENCES = {SILENT: "", SILENT_IN_ENGLISH: cost_rules.SILENT_IN_ENGLISH}

# Symbols that share a bit only make an outline a little weaker. An English consonant shares its letter's, so that the
# readings of a word have much in common.
OUTLINE_BITS = 1 << np.arange(CODE + 1) % 37 + 26
OUTLINE_BITS[ord("a") : ord("z") + 1] = 1 << np.arange(26)
OUTLINE_BITS[list(map(ord, SOUNDS.values()))] = [
    1 << 26 + place if name in VOWEL_SOUNDS else OUTLINE_BITS[ord(name[0].lower())] for place, name in enumerate(SOUNDS)
]
OUTLINE_BITS[[0, *map(ord, MARKS.values())]] = 0

_ITSELF = len(SILENCES)
_USUAL_SPELLINGS = 24


class Priced(NamedTuple):
    situations: Ints
    spellings: Ints
    """Those of each situation, cheapest first."""


def _packed(spelling: str) -> list[int]:
    """A spelling's columns for the search, less its cost; and its outline."""
    codes = list(map(ord, spelling))
    bits = OUTLINE_BITS[codes].tolist()
    symbols = sum(code << place * SYMBOL_BITS for place, code in enumerate(codes))
    return [symbols, (1 << len(codes) * SYMBOL_BITS) - 1, len(codes), bits[0], bits[-1], sum(set(bits))]


def unpacked(spelling: Ints) -> str:
    """The text of a priced spelling."""
    return _text_of(int(spelling[SYMBOLS]))


@cache
def _text_of(symbols: int) -> str:
    return (symbols % (1 << 64)).to_bytes(8, "little").decode("utf-16-le", "surrogatepass").rstrip("\0")


class CostTable:
    def __init__(self, rules: Iterable[CostRule], partners: Iterable[str] = ()) -> None:
        partners = frozenset(partners)
        numbers = {text: number for number, text in enumerate([*SILENCES.values(), "itself"])}
        lines, prices = [], list[tuple[int, int]]()
        for rule in rules:
            for is_adjustment, amounts in enumerate((rule.costs, rule.adjustments)):
                start = len(prices)
                prices += [(numbers.setdefault(text, len(numbers)), amount) for text, amount in amounts.items()]
                lines += [
                    (ord(letter), is_adjustment, condition.mask, condition.value, start, len(prices))
                    for condition in rule.where
                    if amounts and condition.partners <= partners
                    for letter in rule.letters
                ]
        self.letters = list(dict.fromkeys(chr(line[0]) for line in lines))
        """The letters that have spellings, in the order of their first lines."""
        self._lines = ints(sorted(lines, key=lambda line: line[:2])).reshape(-1, 6)
        # One letter past the last has no lines, and serves for every later one.
        self._first_lines = self._lines[:, 0].searchsorted(np.arange(self._lines[:, 0].max(initial=0) + 3))
        self._prices = ints(prices).reshape(-1, 2)
        packed = [_packed(text if number > _ITSELF else "\0") for text, number in numbers.items()]
        self._spellings = np.array(packed, np.uint64).view(np.int64)

    def hashes(self, situations: Ints) -> Ints:
        """Situations that the same lines price have the same hash."""
        hashes = np.empty(len(situations), np.int64)
        _hash_lines(situations, self._first_lines, self._lines, hashes)
        return hashes

    def priced(self, situations: Ints, ceiling: int) -> Priced:
        """Spellings that cost more than the ceiling are left out."""
        rows = np.zeros((len(situations), SILENT_IN_ENGLISH + 1), np.int64)
        table = self._first_lines, self._lines, self._prices, self._spellings
        scratch = np.empty((2, len(self._spellings)), np.int64)
        price = partial(_price, situations, table, OUTLINE_BITS, ceiling, scratch, rows)
        return Priced(rows, filled(price, len(self._spellings) + _USUAL_SPELLINGS * len(situations), LENGTH + 1))

    def costs(self, situations: Ints) -> list[dict[str, int]]:
        """For each situation, what each spelling costs."""
        rows, spellings = self.priced(situations, IMPOSSIBLE - 1)
        priced = list(zip(map(_text_of, spellings[:, SYMBOLS].tolist()), spellings[:, COST].tolist(), strict=True))
        return [
            {text: row[column] for column, text in SILENCES.items() if row[column] < IMPOSSIBLE}
            | dict(priced[row[START] : row[STOP]])
            for row in rows.tolist()
        ]


@cache
def exact_table(language: Language) -> CostTable:
    """Tells which English word a native one is. The fitted costs suit people's habits, and blur the vowels for that."""
    rules = [*read_cost_rules(f"languages/{language.code}"), *read_cost_rules("english-exact")]
    return CostTable(rules, [f"with:{language.script}", f"with:{language.code}"])


@inlined
def _applies(lines: Ints, line: int, situation: int) -> bool:
    return bool(situation & lines[unsigned(line), 2] == lines[unsigned(line), 3])


@inlined
def _lines_of(first_lines: Ints, situation: int) -> range:
    letter = unsigned(min(situation & CODE, len(first_lines) - 2))
    return range(first_lines[letter], first_lines[1:][letter])


@compiled
def _hash_lines(situations: Ints, first_lines: Ints, lines: Ints, hashes: Ints) -> None:
    for index in range(len(situations)):
        total = hashed(0, situations[index] & CODE)
        for line in _lines_of(first_lines, situations[index]):
            total = hashed(total, line) if _applies(lines, line, situations[index]) else total
        hashes[index] = total


@compiled
def _price(
    situations: Ints,
    table: tuple[Ints, Ints, Ints, Ints],
    bits: Ints,
    ceiling: int,
    scratch: Ints,
    rows: Ints,
    spellings: Ints,
) -> int:
    (first_lines, lines, prices, packed), written, adjusted = table, scratch[0], scratch[1]
    used = 0
    for index in range(len(situations)):
        situation = situations[index]
        for number in range(len(packed)):
            written[number], adjusted[number] = IMPOSSIBLE, 0
        # Every letter stands for itself: a digit or a hyphen in any table, and any letter between Brahmic scripts.
        written[_ITSELF], letter = 0, situation & CODE
        for line in _lines_of(first_lines, situation):
            if _applies(lines, line, situation):
                for price in range(lines[line, 4], lines[line, 5]):
                    if lines[line, 1]:
                        adjusted[prices[price, 0]] += prices[price, 1]
                    else:
                        written[prices[price, 0]] = prices[price, 1]
        if used + len(packed) > len(spellings):
            return 2 * len(spellings)
        rows[index, START] = used
        for number in range(len(packed)):
            # No adjustment touches a usual spelling, so none can rule out a word that is spelled perfectly.
            cost = max(written[number] + adjusted[number], 0) if 0 < written[number] < IMPOSSIBLE else written[number]
            if number < _ITSELF:
                rows[index, SILENT + number] = cost
            elif cost <= ceiling:
                place = used
                while place > rows[index, START] and spellings[place - 1, COST] > cost:
                    for column in range(LENGTH + 1):
                        spellings[place, column] = spellings[place - 1, column]
                    place -= 1
                spellings[place, COST] = cost
                for column in range(3):
                    spellings[place, SYMBOLS + column] = packed[number, column]
                    rows[index, FIRST + column] |= bits[letter] if number == _ITSELF else packed[number, 3 + column]
                if number == _ITSELF:
                    spellings[place, SYMBOLS] = letter
                used += 1
        rows[index, STOP] = used
    return used
