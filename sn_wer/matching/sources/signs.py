"""Links between a word such as "dot" and the sign that normalization took out of an address, a code or a range."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from sn_wer.languages.number_names import Role
from sn_wer.matching.arrays.integers import Ints, ints
from sn_wer.matching.arrays.vocabulary import Feature, distinct_pairs
from sn_wer.matching.link import Link, Phrase, Portion, spans_facing, spans_of
from sn_wer.matching.source import Facing, Source
from sn_wer.matching.sources.numbers import Numbers
from sn_wer.text.words import INNER_SIGNS

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker


class InnerSigns(Source):
    """The sign is no word, so its side of the span is empty, unless it is said in one with the next word."""

    rung = Link.NUMBER
    links_spans = True

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._is_a_name = Feature(self._vocabulary, self._are_names, dtype=bool)

    def _named_by(self, word: str) -> set[str]:
        (slots,) = self._linker.source(Numbers).slots_of((word,))
        parts = [meaning[0] for meaning in slots[0] if len(meaning) == 1] if len(slots) == 1 else []
        return {part.name for part in parts if part.role == Role.WORD and part.name.partition("-")[0] in INNER_SIGNS}

    def _are_names(self, words: list[str]) -> list[bool]:
        traits = self._linker.source(Numbers).traits(self._vocabulary.numbers(words)).tolist()
        return [bool(own and self._named_by(word)) for word, own in zip(words, traits, strict=True)]

    def find(self, facing: Facing) -> Ints:
        found = [spans_of([])]
        for side, signs in enumerate(facing.signs):
            places, faced = facing.pairs_with(side, (signs > 0).nonzero()[0])
            if not len(places):
                continue
            own, others = facing.sides[side], facing.sides[1 - side].words
            is_a_name = self._is_a_name[others[faced]]
            places, faced = places[is_a_name], faced[is_a_name]
            signed, names, pair_of = distinct_pairs(own.words[places] * len(INNER_SIGNS) + signs[places], others[faced])
            sizes = ints(list(map(self._words_said, signed.tolist(), names.tolist())))[pair_of]
            found.append(spans_facing((places, sizes), (faced, 1), Link.NUMBER, in_reference=not side)[sizes >= 0])
        return np.vstack(found)

    def _words_said(self, signed: int, name: int) -> int:
        """How many words after a sign a name stands for too, or -1 if it is not that sign's."""
        words, (word, sign) = self._vocabulary.words, divmod(signed, len(INNER_SIGNS))
        named = self._named_by(words[name])
        return 0 if INNER_SIGNS[sign] in named else 1 if f"{INNER_SIGNS[sign]}-{words[word]}" in named else -1

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        return [[Portion(True, " ".join(one), " ".join(other))] for one, other in pairs]

    def why(self, one: Phrase, other: Phrase) -> str | None:
        return (
            None
            if one and other
            else "The other side has this as a sign before a number, or inside an address, a code or a range."
        )
