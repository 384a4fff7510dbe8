"""What the filter knows of a word, as integers: the sounds that it may have, and a few summaries of them."""

import re
import unicodedata
from functools import cache

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import to_common
from sn_wer.languages.rough_sounds import CONSONANTS_ONLY, TWO_VOWELS, reduced, rough_sounds
from sn_wer.languages.table_files import parse_rows
from sn_wer.matching.arrays.compiled import compiled
from sn_wer.matching.arrays.integers import Ints, code_points, ints, starts_after
from sn_wer.matching.arrays.vocabulary import Feature, Pool, Vocabulary
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import ARABIC, script_of

# The columns of a word.
START, STOP, SIZE, SCRIPT = range(4)  # its sounds, and its length in characters
FIRM = 4  # how many of its sounds are not easily lost
OPENING, CLOSING = 5, 6  # the kinds that its first and its last consonant may be
SURE, POSSIBLE = 7, 8  # its consonants, counted by kind
START_KEY, END_KEY, KEY_MASK, KEY_LETTERS = range(9, 13)  # for a part that is heard in a word
VOICED_START, VOICED_STOP, VOICED_LETTERS = range(13, 16)  # its rough sounds with two vowels, for a near miss
CONSONANTS, INITIAL, COLUMNS = range(16, 19)  # how many rough consonants it has, and its first character's block

# A sound is one integer: a bit for each kind that it may be, and above those the cost of having nothing facing it.
_KINDS = "kstprln0aieou"
_COUNTED_KINDS, _OTHER_KINDS = 7, 12
VOWELS = sum(1 << _KINDS.index(vowel) for vowel in "aieou")
GAP_SHIFT = len(_KINDS) + _OTHER_KINDS
KINDS = (1 << GAP_SHIFT) - 1
FULL_GAP = 3

TALLY_ONES = sum(1 << 8 * kind for kind in range(_COUNTED_KINDS))
IN_ARABIC_SCRIPT = 1
_KEY_LENGTH = 4
FIRST_LETTERS = 0xFF | 0xFF << 8 * _KEY_LENGTH
"""A key holds a few consonants, and then a few sounds with their vowels, a byte each."""
_LETTER_BITS = (1 << np.arange(0x80) % 62) * (np.arange(0x80) != ord("\n"))
_LOOK_CODES = np.full(0x80, 18)
_LOOK_CODES[list(map(ord, "\naeiouyvkstprlmn"))], _LOOK_CODES[list(map(ord, "0123456789"))] = range(16), 16


def _sound(text: str) -> int:
    kinds, gap = text.split(":")
    return sum(1 << _KINDS.index(kind) for kind in kinds) | int(gap) << GAP_SHIFT


@cache
def _table() -> Memo[str, list[int]]:
    rows = parse_rows("possible-sounds", lambda sounds, letters: (list(map(_sound, sounds.split())), letters.split()))
    listed = {to_common(letter): sounds for sounds, letters in rows for letter in letters} | {"\n": [0]}

    def unlisted(letter: str) -> list[int]:
        own = [] if unicodedata.category(letter)[0] == "M" else [1 << len(_KINDS) + ord(letter) % _OTHER_KINDS]
        return listed.get(unicodedata.normalize("NFD", letter)[0]) or [kind | FULL_GAP << GAP_SHIFT for kind in own]

    table = Memo(unlisted, capacity=1 << 21)
    table.update(listed)
    return table


@cache
def _letters() -> re.Pattern[str]:
    several = sorted((text for text in _table() if len(text) > 1), key=len, reverse=True)
    return re.compile("|".join([*several, "(?s:.)"]))


class Shapes:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._scripts = Memo[str, int](lambda script: IN_ARABIC_SCRIPT if script == ARABIC else hash(script) & ~1)
        self._packed = Memo[str, bytes](lambda letters: ints(_table()[letters]).tobytes())
        self.sounds = Pool()
        self.by_word = Feature(vocabulary, self._shapes, COLUMNS)

    def _shapes(self, words: list[str]) -> Ints:
        heads = [word[:LONGEST_WORD] for word in words]
        letters = _letters().findall(to_common("\n".join([*map(_without_arabizi, heads), ""])))
        sounds = np.frombuffer(b"".join(map(self._packed.__getitem__, letters)), np.int64).copy()
        shapes = np.zeros((len(words), COLUMNS), np.int64)
        shapes[:, STOP] = (sounds == 0).nonzero()[0]
        shapes[:, START], shapes[:, SIZE] = starts_after(shapes[:, STOP]), list(map(len, words))
        shapes[:, SCRIPT] = [self._scripts[script_of[head]] for head in heads]
        _summarize(sounds, shapes)
        shapes[:, :SIZE] += self.sounds.add(sounds)
        rough = rough_sounds(heads)
        keys = reduced(rough, CONSONANTS_ONLY), reduced(rough, TWO_VOWELS)
        starts = [_first_letters(own) for own in keys]
        ends = [_first_letters([key[::-1] for key in own]) for own in keys]
        shapes[:, START_KEY], shapes[:, END_KEY] = (np.hstack(both).view(np.int64)[:, 0] for both in (starts, ends))
        is_long = starts[0][:, 1:2] > 0
        used = np.hstack((starts[0] * is_long, starts[1] * ~is_long)) > 0
        shapes[:, KEY_MASK] = (used * np.uint8(0xFF)).view(np.int64)[:, 0]
        shapes[:, CONSONANTS], shapes[:, INITIAL] = list(map(len, keys[0])), [ord(word[0]) >> 7 for word in words]
        (consonants, firsts), (voiced, voiced_firsts) = map(_ascii_codes, keys)
        shapes[:, KEY_LETTERS] = np.bitwise_or.reduceat(_LETTER_BITS[consonants], firsts)
        shapes[:, VOICED_LETTERS] = np.bitwise_or.reduceat(_LETTER_BITS[voiced], voiced_firsts)
        shapes[:, VOICED_START] = voiced_firsts + self.sounds.add(voiced)
        shapes[:, VOICED_STOP] = shapes[:, VOICED_START] + list(map(len, keys[1]))
        return shapes


def _without_arabizi(word: str) -> str:
    """A digit may be a letter, but not in a numeral."""
    return "0" * len(word) if word.isdigit() else word


def _first_letters(keys: list[str]) -> np.ndarray[tuple[int, ...], np.dtype[np.uint8]]:
    encoded = "\n".join(keys).encode("ascii", "replace").split(b"\n")
    return np.array(encoded, f"S{_KEY_LENGTH}").view(np.uint8).reshape(-1, _KEY_LENGTH)


def _ascii_codes(texts: list[str]) -> tuple[Ints, Ints]:
    """The texts with a line break after each, and where each starts."""
    codes = np.minimum(code_points("\n".join([*texts, ""])), 0x7F).astype(np.int64)
    return codes, starts_after((codes == ord("\n")).nonzero()[0])


def looks_of(words: list[str]) -> Ints:
    """Bits for each word's rough sounds and their pairs. An alignment pairs the wrong words that share most."""
    letters, starts = _ascii_codes(rough_sounds(word[:LONGEST_WORD] for word in words))
    codes = _LOOK_CODES[letters]
    return np.asarray(np.bitwise_or.reduceat(1 << codes | 1 << 19 + (codes * 19 + np.roll(codes, 1)) % 44, starts))


@compiled
def _summarize(sounds: Ints, shapes: Ints) -> None:
    for shape in shapes:
        before, has_opened = 0, False
        shape[CLOSING] = KINDS
        for place in range(shape[START], shape[STOP]):
            kinds, gap = sounds[place] & KINDS, sounds[place] >> GAP_SHIFT
            consonants = kinds & ~VOWELS
            if kinds & before:  # a doubled sound may be written once
                sounds[place], gap = kinds, 0
            shape[FIRM] += gap > 1
            shape[OPENING] |= consonants * (not has_opened)
            shape[CLOSING] = consonants | shape[CLOSING] * (gap < FULL_GAP)
            for kind in range(_COUNTED_KINDS):
                shape[POSSIBLE] += (kinds >> kind & 1) << 8 * kind
                shape[SURE] += (kinds == 1 << kind and gap == FULL_GAP) << 8 * kind
            before, has_opened = kinds, has_opened or gap == FULL_GAP
        shape[OPENING] |= KINDS * (not has_opened)
