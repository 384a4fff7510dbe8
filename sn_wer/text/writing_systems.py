"""Tell which script a letter or a word is written in."""

import unicodedata
from itertools import groupby

from sn_wer.caching import Memo

LATIN = "Latin"
ARABIC = "Arabic"
MEETEI_MAYEK = "Meetei"
NO_SCRIPT = ""
MIXED = "Mixed"

BRAHMIC_BLOCKS = {
    "Devanagari": 0x900, "Bengali": 0x980, "Gurmukhi": 0xA00, "Gujarati": 0xA80, "Oriya": 0xB00,
    "Tamil": 0xB80, "Telugu": 0xC00, "Kannada": 0xC80, "Malayalam": 0xD00, "Sinhala": 0xD80, MEETEI_MAYEK: 0xABC0,
}  # fmt: skip
BLOCK_SIZE = 0x80
NATIVE_SCRIPTS = (ARABIC, *BRAHMIC_BLOCKS)
"""Those whose letters we can match with another script's."""

_HAN_AND_KANA = ("Cjk", "Hiragana", "Katakana")
WITHOUT_SPACES = frozenset({*_HAN_AND_KANA, "Thai", "Lao", "Khmer", "Myanmar", "Tibetan", "Yi"})

SINDHI_WORDS = "۽۾"
"""Sindhi's "and" and "in", which Unicode files as symbols."""

_LONG_WORD = 30


def _script_of_character(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Co", "Cs", "Cn"):
        return "Unknown"
    if (category[0] not in "LM" or category == "Lm") and character not in SINDHI_WORDS:
        return NO_SCRIPT
    # A letter's Unicode name starts with its script's.
    script = unicodedata.name(character, "Unknown").split()[0].title()
    return NO_SCRIPT if script == "Combining" else script


_character_scripts = Memo(_script_of_character)


def _script_of_word(word: str) -> str:
    if word.isascii() and word.isalpha():
        return LATIN
    scripts = set(map(_character_scripts.__getitem__, word if len(word) < _LONG_WORD else set(word)))
    scripts.discard(NO_SCRIPT)
    return MIXED if len(scripts) > 1 else next(iter(scripts), NO_SCRIPT)


script_of = Memo(_script_of_word)
"""`script_of[word]` is a script's name, MIXED, or NO_SCRIPT for numbers and symbols."""


def written_beside(script: str) -> tuple[str, ...]:
    """The script, and any that share its sentences."""
    return (*_HAN_AND_KANA, MIXED) if script in _HAN_AND_KANA else (script,)


def script_runs(word: str) -> list[str]:
    """Cut a word wherever its script changes. Digits and accents stay with the letters before them."""
    runs = [""]
    current = NO_SCRIPT
    for script, characters in groupby(word, _character_scripts.__getitem__):
        if script and current and script != current:
            runs.append("")
        runs[-1] += "".join(characters)
        current = script or current
    return runs
