"""Links between digits with the word after them, and one word for both: 3 দিন and তিনদিন.

The word must be some number names and that other word by their spacing, and the names must be those digits.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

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
_JUDGES: tuple[type[Source], ...] = (Numbers, Spacing)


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
        places = self._has_digits[own.words].nonzero()[0]
        if not len(places := places[facing.errors[own.ends.searchsorted(places)] > 0]):
            return
        places, faced = facing.grid.faced_pairs(places, in_reference=not side)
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
        ways = [(pair, *way) for pair in pairs for way in (*self._ways(*pair), *self._ways(*pair[::-1]))]
        for link, kind in enumerate(_JUDGES, start=1):
            verdicts = self._linker.confirm(kind, [way[link] for way in ways])
            ways = [way for way, own in zip(ways, verdicts, strict=True) if own and not errors_in(own)]
        right = {way[0] for way in ways}
        return [[Portion(True, *map(" ".join, pair))] if pair in right else None for pair in pairs]

    def _ways(self, written: Phrase, said: Phrase) -> Iterator[tuple[tuple[Phrase, Phrase], tuple[Phrase, Phrase]]]:
        """The spans that must link as numbers, and those that must link by their spacing."""
        (digits, last), (*before, whole) = _apart(written) or ("", ""), said
        for names in names_starting(whole, self._language) if last else ():
            if are_heard_in(whole, (*names, last))[-1]:
                yield ((digits,), (*before, *names)), ((whole,), (*names, last))

    def why(self, one: Phrase, other: Phrase) -> str | None:
        is_linked = one and other and self.confirm([(one, other)])[0]
        return "One has digits where the other joins their name to the next word." if is_linked else None


def _apart(written: Phrase) -> tuple[str, str] | None:
    match = _DIGITS_AND_A_WORD(" ".join(written))
    return match and (match[1], match[2])
