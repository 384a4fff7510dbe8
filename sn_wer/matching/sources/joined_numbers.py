"""Links between digits with the word after them, and one word for both: 3 দিন and তিনদিন.

The word must be some number names and that other word by their spacing, and the names must be those digits.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sn_wer.languages.number_names import names_starting
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.vocabulary import END_TEXT, FORK, Feature
from sn_wer.matching.link import (
    PREDICTION_START,
    REFERENCE_START,
    Link,
    Phrase,
    Portion,
    errors_in,
    spans_facing,
    spans_of,
)
from sn_wer.matching.sound_filter.shapes import END_KEY, KEY_MASK
from sn_wer.matching.source import Facing, Source
from sn_wer.matching.sources.numbers import Numbers
from sn_wer.matching.sources.spacing import Spacing
from sn_wer.matching.wrong_parts import are_heard_in

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

_DIGITS_AND_A_WORD = re.compile(r"(\d[\d.:]*) ?([^\d\s.:]*)").fullmatch
_MOST_WORDS_SAID = 7

_Pair = tuple[Phrase, Phrase]


class _Way(NamedTuple):
    """A pair of spans links if both of the others do."""

    pair: _Pair
    as_numbers: _Pair
    by_spacing: _Pair


class JoinedNumbers(Source):
    rung = Link.NUMBER
    links_spans = True

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._has_digits = Feature(self._vocabulary, lambda words: [word[0].isdigit() for word in words], dtype=bool)
        self._glued = Feature(self._vocabulary, self._words_after_digits)
        self._is_led = Feature(
            self._vocabulary, lambda words: [any(names_starting(word, self._language)) for word in words], dtype=bool
        )

    def _words_after_digits(self, words: list[str]) -> Ints:
        return self._vocabulary.numbers((_apart((word,)) or ("", ""))[1] or END_TEXT for word in words)

    def find(self, facing: Facing) -> Ints | None:
        if self._language.is_basic:
            return None
        return np.vstack([spans_of([]), *self._spans(facing, 0), *self._spans(facing, 1)])

    def _spans(self, facing: Facing, side: int) -> Iterator[Ints]:
        """With the digits on this side."""
        own, others = facing.sides[side], facing.sides[1 - side].words
        places, faced = facing.pairs_with(side, self._has_digits[own.words].nonzero()[0])
        if not len(places):
            return
        is_led = self._is_led[others[faced]]
        faced, places = faced[is_led], places[is_led]
        glued = self._glued[own.words[places]]
        lasts, wholes = np.where(glued, glued, own.words[places + 1]), others[faced]
        shapes = self._linker.shapes.by_word.table(lasts, wholes)
        ends_alike = (shapes[wholes, END_KEY] ^ shapes[lasts, END_KEY]) & shapes[lasts, KEY_MASK] == 0
        kept = ends_alike & (lasts > FORK) & (lasts != wholes)
        sizes = 2 - (glued > 0)
        for words in range(1, _MOST_WORDS_SAID + 1):  # the number may start in earlier words
            places, sizes, faced = places[kept], sizes[kept], faced[kept]
            spans = spans_facing((places, sizes), (faced, words), Link.NUMBER, in_reference=not side)
            yield spans[facing.grid.holds(spans[:, REFERENCE_START], spans[:, PREDICTION_START])]
            faced = faced - 1
            if not (kept := self._linker.source(Numbers).traits(others[faced]) > 0).any():
                return

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        ways = [way for pair in pairs for sides in (pair, pair[::-1]) for way in self._ways(pair, *sides)]
        ways = list(compress(ways, self._are_right(Numbers, [way.as_numbers for way in ways])))
        right = {way.pair for way in compress(ways, self._are_right(Spacing, [way.by_spacing for way in ways]))}
        return [[Portion(True, *map(" ".join, pair))] if pair in right else None for pair in pairs]

    def _are_right(self, kind: type[Source], pairs: list[_Pair]) -> list[bool]:
        return [bool(portions and not errors_in(portions)) for portions in self._linker.confirm(kind, pairs)]

    def _ways(self, pair: _Pair, written: Phrase, said: Phrase) -> Iterator[_Way]:
        (digits, last), (*before, whole) = _apart(written) or ("", ""), said
        for names in names_starting(whole, self._language) if last else ():
            if are_heard_in(whole, (*names, last))[-1]:
                yield _Way(pair, as_numbers=((digits,), (*before, *names)), by_spacing=((whole,), (*names, last)))

    def why(self, one: Phrase, other: Phrase) -> str | None:
        is_linked = one and other and self.confirm([(one, other)])[0]
        return "One has digits where the other joins their name to the next word." if is_linked else None


def _apart(written: Phrase) -> tuple[str, str] | None:
    match = _DIGITS_AND_A_WORD(" ".join(written))
    return match and (match[1], match[2])
