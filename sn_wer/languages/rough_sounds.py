"""A word's sounds, roughly and alike in every script: enough to tell which words are worth a closer look."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import to_common
from sn_wer.languages.table_files import NOTHING, parse_rows

_REPEATS = re.compile(r"([a-z])\1+")


@cache
def _sounds() -> dict[str, str]:
    rows = parse_rows("rough-sounds", lambda sound, letters: (sound.strip().replace(NOTHING, ""), letters.split()))
    return {to_common(letter): sound for sound, letters in rows for letter in letters}


@cache
def _latin_pairs() -> re.Pattern[str]:
    return re.compile("|".join(letters for letters in _sounds() if len(letters) > 1))


def _sound_of_character(code: int) -> str:
    letters = to_common(chr(code))
    if letters not in _sounds():
        letters = unicodedata.normalize("NFD", letters)
    return "".join(
        _sounds().get(letter, "" if unicodedata.category(letter)[0] == "M" else letter) for letter in letters
    )


_character_sounds = Memo(_sound_of_character)


def rough_sounds(words: Iterable[str]) -> list[str]:
    """In Latin letters, with no length, voicing or aspiration, and no vowel that the word does not write."""
    text = _latin_pairs().sub(lambda match: _sounds()[match[0]], "".join(f"{word}\n" for word in words))
    return _REPEATS.sub(r"\1", text.translate(_character_sounds)).split("\n")[:-1]
