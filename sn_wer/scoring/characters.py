"""Go between texts and rows of numbered words by way of their characters, with no Python object for each word."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from sn_wer.matching.arrays.compiled import compiled, filled, hashed, unsigned
from sn_wer.matching.arrays.integer_memo import IntegerMemo
from sn_wer.matching.arrays.integers import Codes, Flags, Ints, code_points, ints, lengths_of, starts_of
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import END, END_TEXT, Feature, Pool, Vocabulary
from sn_wer.scoring.distances import Symbols

_IS_SPACE = np.char.isspace(np.arange(0x3002, dtype=np.uint32).view("U1"))  # U+3000 is the last white space
_USUAL_LENGTH, _AT_ONCE = 12, 8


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
        self._places = Feature(vocabulary, self._add, 2)

    def _add(self, words: list[str]) -> Ints:
        lengths = lengths_of(words) + 1
        return ints(
            [self._characters.add(code_points(" ".join(words) + " " * _AT_ONCE)) + starts_of(lengths), lengths]
        ).T

    def characters(self, rows: Rows) -> Symbols:
        places, (starts, ends) = self._places.table(rows.words), np.empty((2, len(rows.starts)), np.int64)
        join = partial(_join, rows.words, places, self._characters.values, starts, ends)
        return Symbols(filled(join, len(rows.words) * _USUAL_LENGTH, dtype=np.uint32)[:-_AT_ONCE], starts, ends)


@compiled
def _join(words: Ints, places: Ints, characters: Codes, starts: Ints, ends: Ints, codes: Codes) -> int:
    size = row = first = 0
    for word in words:
        if word == END:
            starts[row], ends[row] = first, max(size - 1, first)
            row, first = row + 1, size
            continue
        start, length = places[word, 0], places[word, 1]
        if size + length + _AT_ONCE <= len(codes):
            # Whole chunks spare a guess at where each word ends. The next word overwrites what was too much.
            for chunk in range(0, length, _AT_ONCE):
                for offset in range(chunk, chunk + _AT_ONCE):
                    codes[unsigned(size + offset)] = characters[unsigned(start + offset)]
        size += length
    return size + _AT_ONCE
