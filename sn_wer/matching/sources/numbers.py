"""Links between digits, signs or abbreviations, and the words that are said for them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.number_names import Role
from sn_wer.matching.arrays.integers import Ints, ints
from sn_wer.matching.arrays.vocabulary import Feature, Pool
from sn_wer.matching.link import Link, Phrase, Portion
from sn_wer.matching.number_reading.comparison import SpanComparison
from sn_wer.matching.number_reading.proposals import COLUMNS, MEANS_NOTHING, TRAITS, columns_of, proposed_spans
from sn_wer.matching.number_reading.words import HAS_DIGIT, NumberWords, Slots
from sn_wer.matching.source import Facing, Source
from sn_wer.text.words import cores_of

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker


class Numbers(Source):
    rung = Link.NUMBER
    links_spans = may_give_up = True

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._is_written = Feature(self._vocabulary, self._are_written, dtype=bool)
        self._rows = Feature(self._vocabulary, self._read)
        """Each word's row of `_columns`. Most mean nothing, and share one."""
        self._columns = Pool(COLUMNS)
        self._columns.add(np.zeros((MEANS_NOTHING + 1, COLUMNS)))
        self._slots: dict[str, Slots] = {}
        self._same = Memo[tuple[str, str], bool](lambda pair: self._link([pair])[0])

    @cached_property
    def words(self) -> NumberWords:
        return NumberWords(self._linker)

    def find(self, facing: Facing) -> Ints | None:
        if self._language.is_basic:  # even 1.000 may be one or a thousand
            return None
        sides = facing.sides
        is_written = self._is_written.table(sides[0].words, sides[1].words)
        has_written = np.logical_or(*(side.holding(is_written.take(side.words)) for side in sides))
        if not len(rows := (has_written & (facing.errors > 0)).nonzero()[0]):
            return None
        own, others = (side.places_of(rows) for side in sides)
        table = self._rows.table(sides[0].words[own], sides[1].words[others])
        grid = facing.grid._replace(reference=table.take(sides[0].words), prediction=table.take(sides[1].words))
        return proposed_spans(self._columns.values, grid, (own, others))

    def traits(self, words: Ints) -> Ints:
        rows = self._rows[words]
        return ints(self._columns.values[rows, TRAITS])

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        self._rows.table(self._vocabulary.numbers(word for one, other in pairs for word in one + other))
        words = {
            (text, word)
            for pair in pairs
            for one, other in (pair, pair[::-1])
            for text in self._glued(one)
            for word in (*other, *map("".join, pairwise(other)))
        }
        self._same.prepare(words, self._link)
        return [SpanComparison(pair, list(map(self.slots_of, pair)), self._are_same).portions() for pair in pairs]

    def why(self, one: Phrase, other: Phrase) -> str | None:
        (portions,) = self.confirm([(one, other)]) if one and other else (None,)
        return (portions and "One writes in digits, signs or an abbreviation what the other says.") or None

    def slots_of(self, phrase: Phrase) -> list[Slots]:
        """Of words whose `traits` were asked for."""
        return [self._slots.get(word, []) for word in phrase]

    def _glued(self, phrase: Phrase) -> list[str]:
        return [slot[-1][0].name for own in self.slots_of(phrase) for slot in own if slot[-1][0].role == Role.TEXT]

    def _link(self, pairs: list[tuple[str, str]]) -> list[bool]:
        return list(map(self._linker.linked_among({*pairs}).__contains__, pairs))

    def _are_same(self, one: str, other: str) -> bool:
        return one == other or self._same[one, other]

    def _are_written(self, words: list[str]) -> list[bool]:
        signs, cores = self.words.signs, cores_of(words)
        return [
            bool(HAS_DIGIT(word)) or word in signs or core in signs for word, core in zip(words, cores, strict=True)
        ]

    def _read(self, words: list[str]) -> Ints:
        rows, known = np.full(len(words), MEANS_NOTHING), self.words.slots(words)
        self._slots |= known
        places = [place for place, word in enumerate(words) if word in known]
        first = self._columns.add([columns_of(words[place], known[words[place]]) for place in places])
        rows[places] = first + np.arange(len(places))
        return rows
