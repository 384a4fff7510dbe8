"""Links between a word such as "dot" and the sign that normalization took out of an address, a code or a range."""

from collections.abc import Sequence

import numpy as np

from sn_wer.languages.number_names import Part, Role
from sn_wer.matching.arrays.integers import Ints, ranges
from sn_wer.matching.link import Link, Phrase, Portion, spans_of
from sn_wer.matching.source import Facing, Source
from sn_wer.matching.sources.numbers import Numbers
from sn_wer.text.words import INNER_SIGNS


class InnerSigns(Source):
    """The sign is no word, so its side of the span is empty."""

    rung = Link.NUMBER
    links_spans = True

    def find(self, facing: Facing) -> Ints:
        grid, numbers, spans = facing.grid, self._linker.source(Numbers), []
        for side, signs in enumerate(facing.signs):
            places = (signs > 0).nonzero()[0]
            places = places[facing.errors[facing.sides[side].ends.searchsorted(places)] > 0]
            if not len(places):
                continue
            firsts, stops = grid.faced_by(places, in_reference=not side)
            faced, places = ranges(firsts, stops - firsts), places.repeat(stops - firsts)
            words = facing.sides[1 - side].words[faced]
            for sign in np.unique(signs[places]).tolist():
                names = numbers.words_meaning((Part(Role.WORD, name=INNER_SIGNS[sign]),), words)
                is_said = (signs[places] == sign) & np.isin(words, names)
                for place, word in zip(places[is_said].tolist(), faced[is_said].tolist(), strict=True):
                    spans.append((*((word, 1, place, 0) if side else (place, 0, word, 1)), Link.NUMBER, 0))
        return spans_of(spans)

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        return [[Portion(True, " ".join(one), " ".join(other))] for one, other in pairs]

    def why(self, one: Phrase, other: Phrase) -> str | None:
        return (
            None
            if one and other
            else "The other side has this as a sign before a number, or inside an address, a code or a range."
        )
