"""A word's consonants, roughly: the part of it that every script writes. No word is forgiven for its skeleton."""

import re
from collections.abc import Iterable

from sn_wer.languages.rough_sounds import rough_sounds
from sn_wer.text.words import LONGEST_WORD

NASAL = "n"

_CONSONANTS_ONLY = str.maketrans("m", NASAL, "aeiouyv'’")
_REPEATS = re.compile(r"([a-z])\1+")


def skeletons(words: Iterable[str]) -> list[str]:
    sounds = rough_sounds(word[:LONGEST_WORD].strip() for word in words)
    return _REPEATS.sub(r"\1", "".join(f"{own}\n" for own in sounds).translate(_CONSONANTS_ONLY)).split("\n")[:-1]
