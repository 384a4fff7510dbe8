"""Read tables/possible-sounds.txt: what each letter may sound as, in any script."""

import re
import unicodedata
from functools import cache

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import to_common
from sn_wer.languages.table_files import parse_rows
from sn_wer.matching.arrays.integers import Ints, ints
from sn_wer.text.translation import code_points, translated

# A sound is one integer: a bit for each kind that it may be, and above those the cost of having nothing facing it.
_KINDS = "kstprln0aieou"
COUNTED_KINDS, _OTHER_KINDS = 7, 12
VOWELS = sum(1 << _KINDS.index(vowel) for vowel in "aieou")
GAP_SHIFT = len(_KINDS) + _OTHER_KINDS
KINDS = (1 << GAP_SHIFT) - 1
FULL_GAP = 3

_STAND_IN = 0xF800  # each group of letters gets a code for private use, from here on
_INITIALS = re.compile("(?m)^[b-df-hj-np-tv-z]{1,8}$")  # their names have vowels
_ANY_VOWEL = "ا"


def _sound(text: str) -> int:
    kinds, gap = text.split(":")
    return sum(1 << _KINDS.index(kind) for kind in kinds) | int(gap) << GAP_SHIFT


class _Table:
    """Each sound has a character, since `str.translate` is the quickest way to look up many letters."""

    def __init__(self) -> None:
        rows = parse_rows("possible-sounds", lambda sounds, letters: (list(map(_sound, sounds.split())), letters))
        others = [1 << len(_KINDS) + kind | FULL_GAP << GAP_SHIFT for kind in range(_OTHER_KINDS)]
        sounds = [0, *others, *{sound for own, _ in rows for sound in own}]
        listed = {
            to_common(text): "".join(chr(sounds.index(sound)) for sound in own)
            for own, letters in rows
            for text in letters.split()
        }
        groups = sorted((text for text in listed if len(text) > 1), key=len, reverse=True)
        self._stand_ins = {text: chr(_STAND_IN + place) for place, text in enumerate(groups)}
        self._listed = {self._stand_ins.get(text, text): own for text, own in listed.items()} | {"\n": "\0"}
        self._sounds, self._groups, self._by_code = ints(sounds), re.compile("|".join(groups)), Memo(self._of_letter)

    def _of_letter(self, code: int) -> str:
        letter = chr(code)
        own = "" if unicodedata.category(letter)[0] == "M" else chr(1 + code % _OTHER_KINDS)
        return self._listed.get(letter) or self._listed.get(unicodedata.normalize("NFD", letter)[0]) or own

    def sounds(self, text: str) -> Ints:
        text = self._groups.sub(lambda match: self._stand_ins[match[0]], to_common(text))
        return self._sounds.take(code_points(translated(text, self._by_code)))


_table = cache(_Table)


def possible_sounds(words: list[str]) -> Ints:
    """Of each word in turn, with a 0 after each. A digit may be a letter, as in Arabizi, but not in a numeral."""
    text = "\n".join([*("0" * len(word) if word.isdigit() else word for word in words), ""])
    return _table().sounds(_INITIALS.sub(lambda own: _ANY_VOWEL.join(own[0]) + _ANY_VOWEL, text))
