"""A word's rough sounds as a few integers, which compiled loops compare at once and in any script."""

import re

import numpy as np

from sn_wer.languages.rough_sounds import rough_sounds
from sn_wer.matching.compiled import Ints, ints
from sn_wer.matching.vocabulary import Feature, Vocabulary
from sn_wer.text.words import LONGEST_WORD

OPENING, CONSONANTS, LETTER_NAMES, SIZE, LOOKS = range(5)
"""Bits for how a word may start; its consonants tallied by kind; the same if it is read letter by letter; its length;
and bits for its sounds and its pairs of sounds."""

_KINDS = ("k", "s", "t", "p", "r", "l", "mn")
CONSONANT_KINDS = len(_KINDS)

_TALLIES, _OPENINGS = np.zeros(0x80, np.int64), np.full(0x80, 1 << CONSONANT_KINDS)
for _index, _sounds in enumerate(_KINDS):
    _TALLIES[list(map(ord, _sounds))], _OPENINGS[list(map(ord, _sounds))] = 1 << 8 * _index, 1 << _index
_SOFT = _OPENINGS[ord("a")]
# How else a word may start in another script, by its first letters.
_OTHER_OPENINGS = (
    (re.compile("^(?:[cgqxy249যଯثذضظج]|th|dh)"), "ksta"),
    (re.compile("^(?:[vwbवবବଵୱ]|ph)"), "pa"),
    (re.compile("^[hहহਹહହஹహಹഹහحهہھ]"), "a"),
    (re.compile("^(?:[fhlmnrsx][a-z]{0,5}$|s[^aeiouh]|[578]|kn|ps|wr|[அஇஉ][ரல])"), "aksnrl"),
)
_LETTER_CONSONANTS = str.maketrans({"c": "s", "g": "s", "h": "s", "w": "tpl", "z": "st"})
_LONGEST_ACRONYM = 8


def _opening_bits(sounds: str) -> int:
    return int(np.bitwise_or.reduce(_OPENINGS[list(map(ord, sounds))]))


_OTHER_BITS = [(pattern.match, _opening_bits(sounds)) for pattern, sounds in _OTHER_OPENINGS]


def _codes(texts: list[str]) -> tuple[Ints, Ints]:
    """Each text's characters with a line's end after them, and where each starts."""
    codes = ints(np.frombuffer("".join(f"{text}\n" for text in texts).encode("utf-32-le", "replace"), np.uint32))
    return codes, np.concatenate(([0], (codes == ord("\n")).nonzero()[0][:-1] + 1))


def _tallies(codes: Ints, starts: Ints) -> Ints:
    return np.add.reduceat(_TALLIES[np.minimum(codes, 0x7F)], starts)


def _as_letters(word: str) -> str:
    is_acronym = len(word) <= _LONGEST_ACRONYM and word.isascii()
    return "a".join(word).translate(_LETTER_CONSONANTS) if is_acronym else word


def _shapes(words: list[str]) -> Ints:
    heads = [word[:LONGEST_WORD] for word in words]
    codes, starts = _codes(rough_sounds(heads))
    openings = _OPENINGS[np.minimum(codes[starts], 0x7F)]
    for starts_so, bits in _OTHER_BITS:
        openings |= bits * np.fromiter(map(bool, map(starts_so, heads)), np.bool_)
    pairs = codes * 31 + np.concatenate(([ord("\n")], codes[:-1]))
    looks = np.bitwise_or.reduceat(1 << codes % 26 | 1 << 26 + pairs % 37, starts)
    letter_names = _tallies(*_codes(rough_sounds(map(_as_letters, heads))))
    return ints([openings, _tallies(codes, starts), letter_names, list(map(len, heads)), looks]).T


class Shapes(Feature):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary, _shapes, LOOKS + 1)
