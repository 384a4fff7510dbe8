"""Many texts as one array of words."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.arrays.integers import Flags, Ints, Value, ranges, starts_after
from sn_wer.matching.arrays.vocabulary import END, END_TEXT, Vocabulary


class Rows(NamedTuple):
    """Each text has END after it."""

    words: Ints
    starts: Ints
    ends: Ints
    """Where each row's END is."""

    @classmethod
    def of(cls, words: Ints) -> Self:
        ends = (words == END).nonzero()[0]
        return cls(words, starts_after(ends), ends)

    @classmethod
    def of_phrases(cls, phrases: Iterable[Iterable[str]], vocabulary: Vocabulary) -> Self:
        return cls.of(vocabulary.numbers(word for phrase in phrases for word in (*phrase, END_TEXT)))

    @property
    def lengths(self) -> Ints:
        return self.ends - self.starts

    def spread(self, by_row: NDArray[Value]) -> NDArray[Value]:
        """Give each word its row's value."""
        return by_row.repeat(self.lengths + 1)

    def faced_by(self, other: Self) -> tuple[Ints, Ints]:
        """The bounds of its row here for each word of the other side, and for END, since words may come before it."""
        return other.spread(self.starts), other.spread(self.ends + 1)

    def sums(self, by_word: NDArray[np.generic]) -> Ints:
        return np.add.reduceat(by_word, self.starts, dtype=np.int64)

    def at(self, places: Ints) -> Flags:
        """For each row, whether one of the places is in it."""
        found = np.zeros(len(self.ends), np.bool_)
        found[self.ends.searchsorted(places)] = True
        return found

    def holding(self, by_word: Flags) -> Flags:
        """For each row, whether it has a word that is marked."""
        return np.logical_or.reduceat(by_word, self.starts)

    def places_of(self, rows: Ints | Flags) -> Ints:
        """Of these rows' words, each with its END."""
        return ranges(self.starts[rows], self.ends[rows] - self.starts[rows] + 1)

    def row(self, index: int) -> Ints:
        return self.words[self.starts[index] : self.ends[index]]

    def chosen(self, rows: Ints | Flags) -> Self:
        if rows.dtype == np.bool_ and rows.all():
            return self
        return self.of(self.words.take(self.places_of(rows)))

    def with_rows(self, rows: Ints, others: Self) -> Self:
        """These rows, which are in order, replaced by the others."""
        kept = map(slice, [0, *(self.ends[rows] + 1).tolist()], [*self.starts[rows].tolist(), None])
        new = [*map(slice, others.starts.tolist(), (others.ends + 1).tolist()), slice(0)]
        pieces = [
            piece for own, other in zip(kept, new, strict=True) for piece in (self.words[own], others.words[other])
        ]
        return self.of(np.concatenate(pieces))
