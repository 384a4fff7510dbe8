"""Cut native words into letters, each with the surroundings that a table may ask about.

A letter in its surroundings is one integer, its *situation*: the codes of the letter and its two neighbours, and a bit
for each of FLAGS. A table's condition is then a test of some of those bits.
"""

import re
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.languages.brahmic import (
    BARE_CONSONANTS,
    CONSONANTS,
    UNASPIRATED,
    VIRAMA,
    VOWEL_LETTERS,
    VOWEL_SIGNS,
    to_common,
)
from sn_wer.text.writing_systems import ARABIC

WORD_START = "^"
"""Stands before the first letter. Its spellings price the ways to read the other word: as English, say."""

UNWRITTEN = "_"
"""The vowel that is not written: a Brahmic consonant's own, or a short vowel in Arabic script."""

CODE = 0xFFFF
NEIGHBOURS = {"after": 16, "before": 32}
"""Where a situation holds the code of the letter that this one comes after, and before. It is 0 at an edge."""
_FLAG_NAMES = (
    *(f"{side}:{kind}" for side in NEIGHBOURS for kind in ("vowel", "consonant", "same")),
    *("first-syllable", "last-syllable", "one-syllable", "long-word", "longer-word", "very-long-word"),
    *("common-word", "perso-arabic-word", "article"),
)
FLAGS = {name: 1 << bit for bit, name in enumerate(_FLAG_NAMES, start=48)}

LetterCodes = NDArray[np.int64]
Conditions = dict[str, NDArray[np.bool_]]

_ARABIC_VOWELS = frozenset("اآأإویيىےۓ")
_ARABIC_CONSONANTS = frozenset(map(chr, range(0x621, 0x6D4))) - _ARABIC_VOWELS
_BRAHMIC_VOWELS = VOWEL_SIGNS | VOWEL_LETTERS | {UNWRITTEN}
_OWN_VOWEL = re.compile(f"(?<=[{''.join(CONSONANTS)}])(?![{''.join(VOWEL_SIGNS)}{VIRAMA}])")
_SHORT_VOWEL = re.compile(r"(?<=[^\W\d_اآىےۓں])(?!ھ)")
_ARTICLE = re.compile("[وفبكع]?(?=ال..)")
_BETWEEN_WORDS = "\0"


def codes_of(text: str) -> LetterCodes:
    return np.frombuffer(text.encode("utf-16-le", "replace"), np.uint16).astype(np.int64)


def _flags_for(letters: Iterable[str]) -> NDArray[np.bool_]:
    flags = np.zeros(CODE + 1, np.bool_)
    flags[list(map(ord, letters))] = True
    return flags


_IS_VOWEL = _flags_for(_BRAHMIC_VOWELS | _ARABIC_VOWELS)
_IS_CONSONANT = _flags_for(CONSONANTS | BARE_CONSONANTS.keys() | _ARABIC_CONSONANTS)
_IS_PERSO_ARABIC = _flags_for("ثحخذزژصضطظعغفق")
_UNASPIRATED = np.arange(CODE + 1)
_UNASPIRATED[list(map(ord, UNASPIRATED))] = list(map(ord, UNASPIRATED.values()))


class Letters(NamedTuple):
    situations: LetterCodes
    """Of every word in turn, each led by WORD_START."""
    counts: LetterCodes


def spell_out(text: str) -> str:
    """Brahmic text in the common alphabet, with each unwritten vowel shown."""
    return _OWN_VOWEL.sub(UNWRITTEN, to_common(text))


def letters_of(words: Sequence[str], script: str, common: Container[str] = ()) -> Letters:
    text = _BETWEEN_WORDS.join(["", *(word.replace(_BETWEEN_WORDS, "?") for word in words), ""])
    codes = codes_of(_SHORT_VOWEL.sub(UNWRITTEN, text) if script == ARABIC else spell_out(text))
    edges = (codes == 0).nonzero()[0]
    counts = np.diff(edges)
    # Neighbours see past a short vowel in Arabic script, and past the virama within a cluster.
    if script == ARABIC:
        seen_ahead = seen_behind = codes != ord(UNWRITTEN)
        conditions = _arabic_places(words, codes[:-1], edges[:-1], counts)
    else:
        seen_behind = codes != ord(VIRAMA)
        seen_ahead = seen_behind | (np.roll(codes, -1) == 0)
        conditions = _brahmic_places(codes, edges[:-1], counts)
    previous = np.roll(codes[seen_behind][seen_behind.cumsum() - 1], 1)[:-1]
    following = codes[seen_ahead][seen_ahead.cumsum()[:-1]]
    letters = np.where(codes == 0, ord(WORD_START), codes)[:-1]
    previous[edges[:-1]] = 0
    conditions["one-syllable"] = conditions["first-syllable"] & conditions["last-syllable"] & ~conditions["long-word"]
    conditions["common-word"] = np.array([word in common for word in words], np.bool_).repeat(counts)
    situations = _with_neighbours(previous, letters, following)
    for name, holds in conditions.items():
        situations |= holds * FLAGS[name]
    return Letters(situations, counts)


def situations_between(previous: str, letters: str, following: str) -> LetterCodes:
    """Each letter's situation at no particular place in a word. An empty neighbour is an edge."""
    before, after = (codes_of(neighbour or _BETWEEN_WORDS) for neighbour in (previous, following))
    return _with_neighbours(before, codes_of(letters), after)


def _with_neighbours(previous: LetterCodes, letters: LetterCodes, following: LetterCodes) -> LetterCodes:
    situations = letters.copy()
    for side, neighbours in (("after", previous), ("before", following)):
        situations |= neighbours << NEIGHBOURS[side]
        situations |= _IS_VOWEL[neighbours] * FLAGS[f"{side}:vowel"]
        situations |= _IS_CONSONANT[neighbours] * FLAGS[f"{side}:consonant"]
    for side, one, other in (("after", previous, letters), ("before", letters, following)):
        is_doubled = _IS_CONSONANT[letters] & ((one == other) | (one == _UNASPIRATED[other]))
        situations |= is_doubled * FLAGS[f"{side}:same"]
    return situations


def _counted(marked: NDArray[np.bool_], starts: LetterCodes, counts: LetterCodes) -> tuple[LetterCodes, LetterCodes]:
    """At each letter: how many of its word's letters are marked up to and including it, and how many in all."""
    so_far = marked.cumsum()
    return so_far - so_far[starts].repeat(counts), (so_far[starts + counts - 1] - so_far[starts]).repeat(counts)


def _brahmic_places(codes: LetterCodes, starts: LetterCodes, counts: LetterCodes) -> Conditions:
    # A final unwritten vowel is often silent, so it makes no syllable.
    is_syllable = _IS_VOWEL[codes[:-1]] & ((codes[:-1] != ord(UNWRITTEN)) | (codes[1:] != 0))
    so_far, syllables = _counted(is_syllable, starts, counts)
    return {
        "first-syllable": so_far - is_syllable == 0,
        "last-syllable": (so_far == syllables) | ((codes[:-1] == 0) & (syllables < 2)),
        "long-word": syllables >= 3,
        "longer-word": syllables >= 4,
        "very-long-word": syllables >= 5,
    }


def _arabic_places(words: Sequence[str], codes: LetterCodes, starts: LetterCodes, counts: LetterCodes) -> Conditions:
    place, length = _counted((codes != 0) & (codes != ord(UNWRITTEN)), starts, counts)
    article = np.array([match.end() if (match := _ARTICLE.match(word)) else -9 for word in words]).repeat(counts)
    return {
        "first-syllable": place <= 1,
        "last-syllable": np.where(place == 0, length < 4, place >= length - 1),
        "long-word": length >= 6,
        "longer-word": length >= 7,
        "very-long-word": length >= 9,
        "perso-arabic-word": _counted(_IS_PERSO_ARABIC[codes], starts, counts)[1] > 0,
        "article": (place == article + 1) | (place == article + 2),
    }
