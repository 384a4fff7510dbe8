"""What the filter knows of a word, as integers: the sounds that it may have, and a few summaries of them."""

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.rough_sounds import CONSONANTS_ONLY, TWO_VOWELS, reduced, rough_sounds
from sn_wer.matching.arrays.compiled import compiled
from sn_wer.matching.arrays.integers import Ints, starts_after
from sn_wer.matching.arrays.vocabulary import Feature, Pool, Vocabulary
from sn_wer.matching.sound_filter.possible_sounds import (
    COUNTED_KINDS,
    FULL_GAP,
    GAP_SHIFT,
    KINDS,
    VOWELS,
    possible_sounds,
)
from sn_wer.text.translation import code_points
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import ARABIC, script_of

# The columns of a word.
START, STOP, SIZE, SCRIPT = range(4)  # its sounds, and its length in characters
FIRM = 4  # how many of its sounds are not easily lost
OPENING, CLOSING = 5, 6  # the kinds that its first and its last consonant may be
SURE, POSSIBLE = 7, 8  # its consonants, counted by kind
START_KEY, END_KEY, KEY_MASK, KEY_LETTERS = range(9, 13)  # for a part that is heard in a word
VOICED_START, VOICED_STOP, VOICED_TALLY = range(13, 16)  # its rough sounds with two vowels, for a near miss
CONSONANTS, INITIAL, COLUMNS = range(16, 19)  # how many rough consonants it has, and its first character's block

TALLY_ONES = sum(1 << 8 * kind for kind in range(COUNTED_KINDS))
IN_ARABIC_SCRIPT = 1
_KEY_LENGTH = 4
FIRST_LETTERS = 0xFF | 0xFF << 8 * _KEY_LENGTH
"""A key holds a few consonants, and then a few sounds with their vowels, a byte each."""
_LETTER_BITS = (1 << np.arange(0x80) % 62) * (np.arange(0x80) != ord("\n"))
_TALLIES = (np.arange(0x80) != ord("\n")).astype(np.int64)  # the rarest sounds are counted as one kind
_TALLIES[list(map(ord, "iukstnrl"))] <<= 8 * np.array([1, 2, 3, 0, 4, 5, 6, 6])
_LOOK_CODES = np.full(0x80, 18)
_LOOK_CODES[list(map(ord, "\naeiouyvkstprlmn"))], _LOOK_CODES[list(map(ord, "0123456789"))] = range(16), 16


class Shapes:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._scripts = Memo[str, int](lambda script: IN_ARABIC_SCRIPT if script == ARABIC else hash(script) & ~1)
        self._rough: dict[str, str] = {}
        """The rough sounds of the words that got their looks last, most of which are about to need a shape."""
        self.sounds = Pool()
        self.by_word = Feature(vocabulary, self._shapes, COLUMNS)
        self.looks = Feature(vocabulary, self._looks)
        """Bits for each word's rough sounds and their pairs. An alignment pairs the wrong words that share most."""

    def _looks(self, words: list[str]) -> Ints:
        self._rough = dict(zip(words, rough_sounds(word[:LONGEST_WORD] for word in words), strict=True))
        letters, starts = _ascii_codes([*self._rough.values()])
        codes = _LOOK_CODES[letters]
        return np.bitwise_or.reduceat(1 << codes | 1 << 19 + (codes * 19 + np.roll(codes, 1)) % 44, starts)

    def _shapes(self, words: list[str]) -> Ints:
        heads = [word[:LONGEST_WORD] for word in words]
        sounds = possible_sounds(heads)
        shapes = np.zeros((len(words), COLUMNS), np.int64)
        shapes[:, STOP] = (sounds == 0).nonzero()[0]
        shapes[:, START], shapes[:, SIZE] = starts_after(shapes[:, STOP]), list(map(len, words))
        shapes[:, SCRIPT] = [self._scripts[script_of[head]] for head in heads]
        _summarize(sounds, shapes)
        shapes[:, :SIZE] += self.sounds.add(sounds)
        rough = [self._rough[word] for word in words] if self._rough.keys() >= {*words} else rough_sounds(heads)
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
        shapes[:, VOICED_TALLY] = np.add.reduceat(_TALLIES[voiced], voiced_firsts)
        shapes[:, VOICED_START] = voiced_firsts + self.sounds.add(voiced)
        shapes[:, VOICED_STOP] = shapes[:, VOICED_START] + list(map(len, keys[1]))
        return shapes


def _first_letters(keys: list[str]) -> np.ndarray[tuple[int, ...], np.dtype[np.uint8]]:
    encoded = "\n".join(keys).encode("ascii", "replace").split(b"\n")
    return np.array(encoded, f"S{_KEY_LENGTH}").view(np.uint8).reshape(-1, _KEY_LENGTH)


def _ascii_codes(texts: list[str]) -> tuple[Ints, Ints]:
    """The texts with a line break after each, and where each starts."""
    codes = np.minimum(code_points("\n".join([*texts, ""])), 0x7F).astype(np.int64)
    return codes, starts_after((codes == ord("\n")).nonzero()[0])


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
            for kind in range(COUNTED_KINDS):
                shape[POSSIBLE] += (kinds >> kind & 1) << 8 * kind
                shape[SURE] += (kinds == 1 << kind and gap == FULL_GAP) << 8 * kind
            before, has_opened = kinds, has_opened or gap == FULL_GAP
        shape[OPENING] |= KINDS * (not has_opened)
