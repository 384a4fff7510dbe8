"""Find the ways to cut words into pieces from a list, such as the names of numbers."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from sn_wer.languages.letters import CODE, codes_of
from sn_wer.matching.arrays.compiled import compiled, filled
from sn_wer.matching.arrays.integers import Ints, ints, lengths_of

_PAST_THE_CODES = re.compile(f"[{chr(CODE + 1)}-{chr(sys.maxunicode)}]").search
_GLIDES = ord("y"), ord("v")
_IS_A_PIECE = 0  # the column of a node that says so. A letter in no piece has the last, which leads nowhere


class Piece(NamedTuple):
    start: int
    """Where the piece before it ended."""
    text: str
    end: int


class Cutter:
    """A glide may part two pieces, or they may share a letter."""

    def __init__(self, pieces: Iterable[str]) -> None:
        texts = sorted(set(pieces))
        alphabet = np.unique(codes_of("".join(texts)))
        self._columns = np.full(CODE + 1, len(alphabet) + 1)
        self._columns[alphabet] = np.arange(1, len(alphabet) + 1)
        nodes = {"": 0}
        steps = [
            (nodes[text[:end]], ord(letter), nodes.setdefault(text[: end + 1], len(nodes)))
            for text in texts
            for end, letter in enumerate(text)
        ]
        parents, letters, children = ints(steps).reshape(-1, 3).T
        self._trie = np.zeros((len(nodes), len(alphabet) + 2), np.int64)
        self._trie[parents, self._columns[letters]] = children
        self._trie[[nodes[text] for text in texts], _IS_A_PIECE] = True

    def cut(self, words: list[str]) -> dict[str, list[Piece]]:
        """For each word that is pieces end to end, the pieces that can be reached, from left to right."""
        words = list(filterfalse(_PAST_THE_CODES, filter(None, dict.fromkeys(words))))
        lengths = lengths_of(words)
        codes, reached = codes_of("".join(words)), np.zeros(lengths.max(initial=0) + 1, np.int64)
        find = partial(_find_pieces, codes, lengths, self._columns, self._trie, reached)
        found = defaultdict(list)
        for word, start, first, end in filled(find, len(codes), 4).tolist():
            found[words[word]].append(Piece(start, words[word][first:end], end))
        return dict(found)


@compiled
def _find_pieces(codes: Ints, lengths: Ints, columns: Ints, trie: Ints, reached: Ints, found: Ints) -> int:
    count = origin = 0
    for word in range(len(lengths)):
        letters, before = codes[origin : origin + lengths[word]], count
        origin += len(letters)
        for place in range(len(letters) + 1):
            reached[place] = place == 0
        for start in range(len(letters)):
            ways = 2 + (letters[start] in _GLIDES) if start else 1
            for way in range(ways * reached[start]):
                first, node = start + (0, -1, 1)[way], 0
                for end in range(first + 1, len(letters) + 1):
                    node = trie[node, columns[letters[end - 1]]]
                    if not node:
                        break
                    if trie[node, _IS_A_PIECE] and end > start:
                        if count < len(found):
                            found[count, 0], found[count, 1], found[count, 2], found[count, 3] = word, start, first, end
                        count, reached[end] = count + 1, True
        count = count if reached[len(letters)] else before
    return count
