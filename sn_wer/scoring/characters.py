"""Go between texts and rows of numbered words by way of their characters, with no Python object for each word."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sn_wer.matching.arrays.compiled import compiled, hashed, unsigned
from sn_wer.matching.arrays.integer_memo import IntegerMemo
from sn_wer.matching.arrays.integers import Codes, Flags, Ints, lengths_of, starts_of
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import END_TEXT, Feature, Pool, Vocabulary
from sn_wer.scoring.distances import Symbols
from sn_wer.text.translation import code_points

_IS_SPACE = np.char.isspace(np.arange(0x3002, dtype=np.uint32).view("U1"))  # U+3000 is the last white space
_AT_ONCE, _LENGTH = 12, (1 << 32) - 1


class Splitter:
    """`str.split` for many texts, giving each token's number. A token seen before is known by a 64-bit hash."""

    def __init__(self, tokens: Vocabulary) -> None:
        self._tokens = tokens
        self._numbers = IntegerMemo()

    def split(self, texts: Sequence[str]) -> Rows:
        text = " ".join([*texts, ""])
        hashes, stops = np.empty((2, len(text) // 2 + len(texts) + 2), np.int64)
        count = _split(code_points(text), lengths_of(texts), _IS_SPACE, hashes, stops)

        def number(new: Ints) -> Ints:
            bounds = zip((stops[new - 1] * (new > 0)).tolist(), stops[new].tolist(), strict=True)
            return self._tokens.numbers(text[start:stop].lstrip() or END_TEXT for start, stop in bounds)

        return Rows.of(self._numbers.values(hashes[:count], number))


@compiled
def _split(codes: Codes, lengths: Ints, is_space: Flags, hashes: Ints, stops: Ints) -> int:
    """An empty token, with the hash 0, closes each text. There is no branch, since a token's end is hard to guess."""
    count: Any = 0
    first = 0
    for length in lengths:
        mixed: Any = 0
        for place in range(first, first + length + 1):
            code = np.int64(codes[unsigned(place)])
            ends = np.int64(is_space[unsigned(min(code, len(is_space) - 1))])
            hashes[unsigned(count)], stops[unsigned(count)] = mixed, place
            count, mixed = count + (ends & (mixed != 0)), hashed(mixed, code) & ends - 1
        hashes[count], stops[count] = 0, first + length
        count, first = count + 1, first + length + 1
    return int(count)


class Joiner:
    """Gives the characters of rows of words, with a space between words."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._characters = Pool(dtype=np.uint32)
        self._characters.add(np.zeros(_AT_ONCE))
        self._places = Feature(vocabulary, self._add)
        """Where a word's characters start, and in the low bits how many they are with its space."""

    def _add(self, words: list[str]) -> Ints:
        lengths = lengths_of(words) + 1
        first = self._characters.add(code_points(" ".join(words) + " " * _AT_ONCE))
        return first + starts_of(lengths) << 32 | lengths

    def characters(self, rows: Rows) -> Symbols:
        places = self._places[rows.words]
        sizes = rows.sums(places) & _LENGTH
        codes, starts = np.empty(sizes.sum() + _AT_ONCE, np.uint32), starts_of(sizes)
        _join(places, self._characters.values, codes)
        return Symbols(codes[:-_AT_ONCE], starts, starts + np.maximum(sizes - 1, 0))


@compiled
def _join(places: Ints, characters: Codes, codes: Codes) -> None:
    """Whole chunks spare a guess at where each word ends. The next word overwrites what was too much."""
    size = 0
    for place in places:
        start, length = place >> 32, place & _LENGTH
        for offset in range(_AT_ONCE):
            codes[unsigned(size + offset)] = characters[unsigned(start + offset)]
        for offset in range(_AT_ONCE, length):
            codes[unsigned(size + offset)] = characters[unsigned(start + offset)]
        size += length
