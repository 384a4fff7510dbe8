"""Go between texts and rows of numbered words by way of their characters, with no Python object for each word."""

import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.compiled import Flags, Ints, compiled, ints, starts_of
from sn_wer.matching.grid import Rows
from sn_wer.matching.vocabulary import END, END_TEXT, Feature, Pool, Vocabulary

_Codes = NDArray[np.uint32]

_ENCODING = f"utf-32-{sys.byteorder[0]}e", "surrogatepass"
_IS_SPACE = np.array([chr(code).isspace() for code in range(ord("\u3000") + 1)])  # the last white space in Unicode
_SLOTS = 1 << 18


def _codes(text: str) -> _Codes:
    return np.frombuffer(text.encode(*_ENCODING), np.uint32)


class Splitter:
    """`str.split` for many texts, giving each token's number. A token seen before is known by a 64-bit hash."""

    def __init__(self, tokens: Vocabulary) -> None:
        self._tokens = tokens
        self._seen = np.zeros((_SLOTS, 2), np.int64)

    def split(self, texts: Sequence[str]) -> Ints:
        text = " ".join(texts) + " "
        numbers = np.empty(len(text) // 2 + len(texts) + 1, np.int64)
        new = np.empty((len(text) // 2 + 1, 3), np.int64)
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        count, new_count = _split(_codes(text), lengths, _IS_SPACE, self._seen, numbers, new)
        numbers = numbers[:count]
        if new_count:
            found = self._tokens.numbers([text[start:stop] for start, stop in new[:new_count, :2].tolist()])
            hashes = new[:new_count, 2]
            self._seen[hashes & _SLOTS - 1] = ints([hashes, found]).T
            numbers[numbers < 0] = found[~numbers[numbers < 0]]
        return numbers


@compiled
def _split(codes: _Codes, lengths: Ints, is_space: Flags, seen: Ints, numbers: Ints, new: Ints) -> tuple[int, int]:
    """The k-th new token is numbered ~k for now, and its bounds and hash go into `new`."""
    count = new_count = first = 0
    for length in lengths:
        start, mixed = first, 0
        for place in range(first, first + length + 1):
            code = np.int64(codes[place])
            if code >= len(is_space) or not is_space[code]:
                mixed = (mixed ^ code + 1) * 0x2545F4914F6CDD1D  # type: ignore[assignment]
                mixed ^= mixed >> 29 & 0x7FFFFFFFF
                continue
            if place > start:
                slot = mixed & _SLOTS - 1
                if seen[slot, 0] != mixed:
                    seen[slot, 0], seen[slot, 1] = mixed, ~new_count
                    new[new_count, 0], new[new_count, 1], new[new_count, 2] = start, place, mixed
                    new_count += 1
                numbers[count] = seen[slot, 1]
                count += 1
            start, mixed = place + 1, 0
        numbers[count] = END
        count, first = count + 1, first + length + 1
    return count, new_count


class Joiner:
    """Writes rows of words as texts."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._characters = Pool()
        self._places = Feature(vocabulary, self._add, 2)

    def _add(self, words: list[str]) -> Ints:
        lengths = ints(list(map(len, words)))
        return ints([self._characters.add(_codes("".join(words))) + starts_of(lengths), lengths]).T

    def texts(self, rows: Rows) -> list[str]:
        places = self._places.table(rows.words)
        codes = np.empty(places[:, 1][rows.words].sum() + len(rows.words), np.uint32)
        size = _join(rows.words, places, self._characters.values, codes)
        return str(codes[:size].data, *_ENCODING).split(END_TEXT)[:-1]


@compiled
def _join(words: Ints, places: Ints, characters: Ints, codes: _Codes) -> int:
    size = 0
    for index in range(len(words)):
        start, length = places[words[index], 0], places[words[index], 1]
        for offset in range(length):
            codes[size + offset] = characters[start + offset]
        size += length
        if words[index] == END or words[index + 1] != END:
            codes[size] = 10 if words[index] == END else 32  # a line's end, or a space
            size += 1
    return size
