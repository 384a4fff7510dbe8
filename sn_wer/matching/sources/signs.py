"""Links between a word such as "dot" and the sign that normalization took out of an address, a code or a range."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sn_wer.languages.number_names import Role
from sn_wer.matching.arrays.integers import Ints, ints
from sn_wer.matching.arrays.vocabulary import Feature
from sn_wer.matching.link import Link, Phrase, Portion, spans_of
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
        words, spans = self._vocabulary.words, []
        for side, signs in enumerate(facing.signs):
            own, others, places = facing.sides[side], facing.sides[1 - side].words, (signs > 0).nonzero()[0]
            if not len(places := places[facing.errors[own.ends.searchsorted(places)] > 0]):
                continue
            places, faced = facing.grid.faced_pairs(places, in_reference=not side)
            for place, at in ints([places, faced]).T[self._is_a_name[others[faced]]].tolist():
                sign, named = INNER_SIGNS[signs[place]], self._named_by(words[others[at]])
                for size, name in enumerate((sign, f"{sign}-{words[own.words[place]]}")):
                    if name in named:
                        spans.append((*((at, 1, place, size) if side else (place, size, at, 1)), Link.NUMBER, 0))
        return spans_of(spans)

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        return [[Portion(True, " ".join(one), " ".join(other))] for one, other in pairs]

    def why(self, one: Phrase, other: Phrase) -> str | None:
        return (
            None
            if one and other
            else "The other side has this as a sign before a number, or inside an address, a code or a range."
        )
