"""Words as numbers, so that each distinct word is studied once and texts are integer arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sn_wer.matching.arrays.compiled import compiled, hashed, unsigned
from sn_wer.matching.arrays.integer_memo import IntegerMemo
from sn_wer.matching.arrays.integers import Flags, Ints, Value, ranges

END = 0
"""Closes each row. Where a source of links is given words, it also stands for a word to pass over."""

FORK = 1
"""Stands where a reference's alternatives part or meet."""

END_TEXT, FORK_TEXT = "\n", "\t"
_CHARACTERS_A_WORD = 32
_PAIRS_KEPT = 1 << 17


class Vocabulary:
    def __init__(self) -> None:
        self._numbers = defaultdict[str, int](count().__next__)  # so that a new word costs no call in Python
        self.words: list[str] = []
        self.size = 0
        """The number of words, with a long one counted as several."""
        self.numbers([END_TEXT, FORK_TEXT])

    def __len__(self) -> int:
        return len(self.words)

    def numbers(self, words: Iterable[str]) -> Ints:
        """A new word gets the next number."""
        numbers = np.fromiter(map(self._numbers.__getitem__, words), np.int64)
        if new := list(islice(reversed(self._numbers), len(self._numbers) - len(self.words))):
            self.words += reversed(new)
            self.size += len(new) + sum(map(len, new)) // _CHARACTERS_A_WORD
        return numbers

    def spell(self, numbers: NDArray[np.integer]) -> list[str]:
        return list(map(self.words.__getitem__, numbers.tolist()))

    def phrases(self, numbers: Ints, starts: Ints, lengths: Ints) -> list[tuple[str, ...]]:
        """Of runs among the numbers."""
        words = iter(self.spell(numbers[ranges(starts, lengths)]))
        return [tuple(islice(words, length)) for length in lengths.tolist()]


def distinct(numbers: Ints) -> Ints:
    """In order, without END and FORK."""
    found = np.sort(numbers[numbers > FORK])
    return found[np.concatenate(([True], found[1:] != found[:-1]))] if len(found) else found


def distinct_pairs(one: NDArray[np.integer], other: NDArray[np.integer]) -> tuple[Ints, Ints, Ints]:
    """The two sides of the distinct pairs of words, and which of them each pair is."""
    keys, places = np.unique(one.astype(np.int64) << 32 | other, return_inverse=True)
    return keys >> 32, keys & 0xFFFFFFFF, places


def distinct_runs(*sides: tuple[Ints, Ints, Ints]) -> tuple[Ints, Ints, Ints]:
    """Each side is words, and the starts and lengths of runs in them. Runs are told apart by a 64-bit hash.

    Returns the hash of each distinct run (or set of runs, one from each side), one of its places, and which each is.
    """
    hashes = np.zeros(len(sides[0][1]), np.int64)
    for words, starts, lengths in (map(np.ascontiguousarray, side) for side in sides):
        _mix(words, starts, lengths, hashes)
    return np.unique(hashes, return_index=True, return_inverse=True)


@compiled
def _mix(words: Ints, starts: Ints, lengths: Ints, hashes: Ints) -> None:
    for run in range(len(hashes)):
        mixed = hashed(hashes[run], lengths[run])
        for place in range(starts[run], starts[run] + lengths[run]):
            mixed = hashed(mixed, words[place])
        hashes[run] = mixed


def _with_room(values: NDArray[Value], rows: int) -> NDArray[Value]:
    if rows <= len(values):
        return values
    larger = np.zeros((rows + rows // 2, *values.shape[1:]), values.dtype)
    larger[: len(values)] = values
    return larger


@compiled
def _find_new(numbers: Ints, known: Flags, new: Ints, size: int) -> int:
    """Mark the words as known, and list after the first `size` those that were not."""
    for number in numbers:
        if not known[unsigned(number)]:
            known[number], new[size] = True, number
            size += 1
    return size


class Feature:
    """One or more integers for each word, worked out for a batch of words when they are first asked about.

    END and FORK have zeros. A small `dtype` is quicker to look up.
    """

    def __init__(
        self, vocabulary: Vocabulary, compute: Callable[[list[str]], ArrayLike], width: int = 0, dtype: type = np.int64
    ) -> None:
        self._vocabulary = vocabulary
        self._compute = compute
        self._values: NDArray[Any] = np.zeros((2, width) if width else 2, dtype)
        self._known = np.ones(2, np.bool_)

    def table(self, *sides: Ints) -> NDArray[Any]:
        """Every word's values, by its number. Those of these words are filled in."""
        if (size := len(self._vocabulary)) > len(self._known):
            self._values, self._known = _with_room(self._values, size), _with_room(self._known, size)
        new, size = np.empty(min(size, sum(map(np.size, sides))), np.int64), 0
        for numbers in sides:
            size = _find_new(numbers.ravel(), self._known, new, size)
        if size:
            new = np.sort(new[:size])
            self._values[new] = self._compute(self._vocabulary.spell(new))
        return self._values

    def __getitem__(self, numbers: Ints) -> NDArray[Any]:
        return self.table(numbers).take(numbers, axis=0)


class PairFeature:
    """An integer for each pair of words, worked out in the same way."""

    def __init__(self, vocabulary: Vocabulary, compute: Callable[[list[str], list[str]], ArrayLike]) -> None:
        self._spell, self._compute, self._known = vocabulary.spell, compute, IntegerMemo(_PAIRS_KEPT)

    def __getitem__(self, sides: tuple[Ints, Ints]) -> Ints:
        one, other = sides
        return self._known.values(
            one << 32 | other, lambda new: self._compute(*(self._spell(own[new]) for own in sides))
        )


class Pool:
    """An array that grows at its end, for what differs in length from word to word."""

    def __init__(self, width: int = 0, dtype: type = np.int64) -> None:
        self.values: NDArray[Any] = np.zeros((1, width) if width else 1, dtype)
        self.size = 0

    def add(self, rows: ArrayLike) -> int:
        """Returns where the rows start."""
        added = np.asarray(rows, self.values.dtype).reshape(-1, *self.values.shape[1:])
        start, end = self.size, self.size + len(added)
        self.values = _with_room(self.values, end)
        self.values[start:end], self.size = added, end
        return start
