"""A word's sounds, roughly and alike in every script: enough to tell which words are worth a closer look."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import CONSONANTS, VIRAMA, VOWEL_SIGNS, to_common
from sn_wer.languages.table_files import NOTHING, parse_rows
from sn_wer.text.translation import translated
from sn_wer.text.words import LONGEST_WORD

NASAL = "n"
"""In a skeleton."""

CONSONANTS_ONLY = str.maketrans("m", NASAL, "aeiouyv'’")
TWO_VOWELS = str.maketrans("meyov", f"{NASAL}iiuu", "a'’")

_OWN_VOWEL, _NOT_ITS_OWN = "\1", "\2"  # a Brahmic consonant has an a, unless a sign takes its place
_REPEATS = re.compile(r"([a-zA-Z])(?=\1)")


@cache
def _sounds() -> dict[str, str]:
    rows = parse_rows("rough-sounds", lambda sound, letters: (sound.strip().replace(NOTHING, ""), letters.split()))
    return {to_common(letter): sound for sound, letters in rows for letter in letters}


@cache
def _latin_pairs() -> re.Pattern[str]:
    return re.compile("|".join(letters for letters in _sounds() if len(letters) > 1))


def _sound_of_letter(letter: str) -> str:
    if letter not in _sounds():
        letter = unicodedata.normalize("NFD", letter)[0]
    sound = _sounds().get(letter, "" if unicodedata.category(letter)[0] == "M" else letter)
    return _NOT_ITS_OWN * (letter == VIRAMA or letter in VOWEL_SIGNS) + sound + _OWN_VOWEL * (letter in CONSONANTS)


def _sound_of_character(code: int) -> str:
    return "".join(map(_sound_of_letter, to_common(chr(code))))


_character_sounds = Memo(_sound_of_character)


def rough_sounds(words: Iterable[str], *, voiced: bool = False) -> list[str]:
    """In Latin letters, with no length or aspiration. Voicing is a capital, if it is asked for."""
    text = _latin_pairs().sub(lambda match: _sounds()[match[0]], "\n".join([*words, ""]))
    text = translated(text, _character_sounds).replace(_OWN_VOWEL + _NOT_ITS_OWN, "")
    text = text if voiced else text.lower()
    return _REPEATS.sub("", text.replace(_OWN_VOWEL, "a").replace(_NOT_ITS_OWN, "")).split("\n")[:-1]


def skeletons(words: Iterable[str]) -> list[str]:
    """Each word's rough consonants: the part of it that every script writes."""
    return reduced(rough_sounds(word[:LONGEST_WORD].strip() for word in words), CONSONANTS_ONLY)


def reduced(sounds: Iterable[str], reduction: Mapping[int, int | str | None]) -> list[str]:
    return _REPEATS.sub("", "\n".join([*sounds, ""]).translate(reduction)).split("\n")[:-1]
