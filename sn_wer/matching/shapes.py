"""A word's rough shape, as integers: its sounds, how it may start, and which consonants it has."""

import re
from itertools import compress, product

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.rough_sounds import rough_sounds
from sn_wer.matching.compiled import Ints, code_points, ints, starts_after, starts_of
from sn_wer.matching.vocabulary import Feature, Pool, Vocabulary
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import ARABIC, script_of

# The columns of a word.
START, STOP, SIZE, SCRIPT = range(4)  # its sounds, and its length in characters
LEEWAY = 4  # how far another word's sounds may stray from its own
OPENING, OPENINGS = 5, 6  # bits for how it may start in its own script, and in another
TALLY, AS_LETTERS = 7, 8  # its consonants counted by kind, as it is and as letters' names
FIRST_LETTER, LETTER_SUM = 9, 10  # by which a word that is exactly its parts is never missed
LOOKS = 11  # bits for its sounds and their pairs

_VOWELS, _GLIDES, _CONSONANTS = "aeiou", "yv", "kstprlmn"
_SOUNDS = f"∅{_VOWELS}{_GLIDES}{_CONSONANTS}70?"  # 7 is a digit among letters, which may be Arabizi
_CODES = np.full(0x80, _SOUNDS.index("?"))
_CODES[list(map(ord, _SOUNDS[1:-3]))] = range(1, len(_SOUNDS) - 3)
_CODES[list(map(ord, "0123456789"))], _CODES[ord("\n")] = _SOUNDS.index("7"), 0

_SOFT_SOUNDS = f"{_VOWELS}{_GLIDES}7"
_FAR = 4
_NEAR = {0: "mn iy uv 70", 1: "ey ov 7k ei ou ae ao au ai", 2: "n∅ ks ts tr pv lr lt ys ka m∅", 3: "r∅"}
ABJAD, ALPHABET = range(2)
IN_ARABIC_SCRIPT = 1


def _distances(vowels_are_written: bool) -> Ints:
    """Between each two sounds, and between each and none."""
    table = np.full((len(_SOUNDS), len(_SOUNDS)), _FAR)
    pairs = [(one + other, 1 + (one != "∅")) for one, other in product(f"∅{_SOFT_SOUNDS}", _SOFT_SOUNDS)]
    pairs += [(pair, cost) for cost, listed in _NEAR.items() for pair in listed.split()]
    pairs += [(f"∅{vowel}", 0) for vowel in ("a" if vowels_are_written else _VOWELS)]
    for pair, cost in [*pairs, *((sound * 2, 0) for sound in _SOUNDS)]:
        one, other = map(_SOUNDS.index, pair)
        table[one, other] = table[other, one] = cost
    return table


DISTANCES = ints([_distances(False), _distances(True)])
_OPENING_BITS = ints([1 << (_CONSONANTS.find(sound) + 1 if sound not in "0?" else 9) for sound in _SOUNDS])
_SOFT, LETTER_NAMES_OPENING = 1, 1 << 10
_TALLIES = ints([1 << 7 * _CONSONANTS.index(sound) if sound in _CONSONANTS else 0 for sound in _SOUNDS])
TALLY_ONES = sum(1 << 7 * kind for kind in range(len(_CONSONANTS)))
TALLY_TOPS = TALLY_ONES << 6
# How else a word may start in another script, by its first two letters.
_OTHER_OPENINGS = {
    "[cgqذضظجث]|th|dh": "kst",
    "[yযଯ]": "s",
    "[vwbवবବଵୱ]|ph": "pa",
    "[hहহਹહହஹహಹഹහحهہھரல]|s[^aeiouh]|x|س[کٹپ]": "a",
    "\\d|ق": "ak0",
    "kn|ps|wr": "nsr",
}
_OTHER_OPENING = re.compile("|".join(f"({letters})" for letters in _OTHER_OPENINGS))
_OTHER_BITS = [
    sum({int(_OPENING_BITS[_SOUNDS.index(sound)]) for sound in sounds}) for sounds in _OTHER_OPENINGS.values()
]


def _other_openings_of(letters: str) -> int:
    match = _OTHER_OPENING.match(letters)
    return _OTHER_BITS[match.lastindex - 1] if match and match.lastindex else 0


_other_openings = Memo(_other_openings_of)
_LETTER_CONSONANTS = str.maketrans({"c": "s", "g": "s", "h": "s", "w": "tapal", "z": "sat"})
_LETTER_NAMES = re.compile(
    r"(?:[\daeiouyv]|(?:(?<=[aey])|(?<=[ae]i))(?:ks|[pslmnr])|[pstkv][iey]|(?<=se)t|ta?pa?i?l)+"
).fullmatch
_LONGEST_ACRONYM = 8
_NO_ACRONYM = -1 << 58


def _coded(texts: list[str]) -> tuple[Ints, Ints, Ints]:
    """Each text's sounds with a 0 after them, and where each text starts and stops."""
    codes = _CODES[np.frombuffer("\n".join([*texts, ""]).encode("ascii", "replace"), np.uint8)]
    stops = (codes == 0).nonzero()[0]
    return codes, starts_after(stops), stops


class Shapes:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._scripts = Memo[str, int](lambda script: IN_ARABIC_SCRIPT if script == ARABIC else hash(script) & ~1)
        self.sounds = Pool()
        self.by_word = Feature(vocabulary, self._shapes, LOOKS + 1)
        self.looks = Feature(vocabulary, lambda words: self.by_word[vocabulary.numbers(words)][:, LOOKS])

    def _shapes(self, words: list[str]) -> Ints:
        heads = [word[:LONGEST_WORD] for word in words]
        sounds = rough_sounds(heads)
        codes, starts, stops = _coded(sounds)
        is_numeral = np.array([head.isdigit() for head in heads]).repeat(stops - starts + 1)
        codes[is_numeral & (codes > 0)] = _SOUNDS.index("0")
        opening = _OPENING_BITS[codes[starts]]
        others = [_other_openings[head[:2]] for head in heads]
        pairs = codes * len(_SOUNDS) + np.roll(codes, 1)
        looks = np.bitwise_or.reduceat(1 << codes | 1 << len(_SOUNDS) + pairs % 44, starts)
        telling = np.add.reduceat(codes > _SOUNDS.index("a"), starts, dtype=np.int64)
        leeway = np.clip(telling - 1, 1, telling // 2 + 2)
        scripts = [self._scripts[script_of[head]] for head in heads]
        placed = self.sounds.add(codes)
        sizes = list(map(len, words))
        letters = code_points("".join(heads)).astype(np.int64)
        firsts = starts_of(np.minimum(sizes, LONGEST_WORD))
        first_letters = letters[firsts]
        # In a native script, spellings of one word start with the same letter or with a vowel.
        is_by_sound = (opening == _SOFT) | (first_letters < 0x250)
        own_opening = opening * is_by_sound | (opening | others) & _SOFT | 1 << 11 + first_letters % 52
        letter_sums = np.add.reduceat(letters, firsts)
        tallies = np.add.reduceat(_TALLIES[codes], starts), _as_letters(heads, sounds)
        openings = own_opening, opening | others | LETTER_NAMES_OPENING * (tallies[1] >= 0)
        return ints(
            [
                starts + placed,
                stops + placed,
                sizes,
                scripts,
                leeway,
                *openings,
                *tallies,
                first_letters,
                letter_sums,
                looks,
            ]
        ).T


def _as_letters(words: list[str], sounds: list[str]) -> Ints:
    """The consonants of a word that may be letters' names, tallied by kind, so that those of a run of words add up."""
    is_latin = [word.isascii() and word.isalnum() and len(word) <= _LONGEST_ACRONYM for word in words]
    named = iter(rough_sounds("a".join(word).translate(_LETTER_CONSONANTS) for word in compress(words, is_latin)))
    codes, starts, _ = _coded([next(named) if latin else own for latin, own in zip(is_latin, sounds, strict=True)])
    possible = [
        latin or (len(own) < 20 and bool(_LETTER_NAMES(own))) for latin, own in zip(is_latin, sounds, strict=True)
    ]
    return np.where(possible, np.add.reduceat(_TALLIES[codes], starts), _NO_ACRONYM)
