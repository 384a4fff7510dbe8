"""Latin spellings that owe nothing to the matcher's tables or to the paper's schemes."""

import re
from collections import Counter
from functools import cache
from typing import Any

from rapidfuzz.distance import Levenshtein

from sn_wer.languages.brahmic import BARE_CONSONANTS, CONSONANTS, VIRAMA, from_common, to_common
from sn_wer.text.normalize import Normalizer
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, script_of

# uroman spells a letter by its Unicode name, so that ದೊಡ್ಡ is "dodddda". It is given plain letters for those that
# people do not mark, and its long e and o are shortened.
_DENTALS = str.maketrans("टठडढणऩळऱषङञ\u095c\u095d\u095fॅॉऍऑ", "तथदधननलरशननदधयेोएओ")
_SPELLED_APART = str.maketrans(
    {**{bare: letter + VIRAMA for bare, letter in BARE_CONSONANTS.items()}, "ृ": "्रि", "ऋ": "रि"}
)
_NASAL_SIGN = re.compile("[ंँ](?=[^पफबभम])")
# These scripts leave a word's last unwritten vowel unsaid, and say its last nasal sign as n.
_NORTHERN = ("Devanagari", "Gurmukhi", "Gujarati")
_LAST_NASAL_SIGN = re.compile("[ंँ]$")
_EVERYDAY = {"ee": "e", "oo": "o", "ii": "ee", "uu": "oo", "lll": "zh", "khh": "kh", "ghh": "gh", "c": "ch"}
_UNUSUAL = re.compile("|".join(_EVERYDAY) + "(?!h)")


@cache
def _uroman() -> Any:
    import uroman  # reads its own tables for a few seconds

    return uroman.Uroman()


def by_machine(word: str, normalizer: Normalizer) -> str:
    if len(word) > LONGEST_WORD:
        return word
    if (script := script_of[word]) in BRAHMIC_BLOCKS:
        plain = _NASAL_SIGN.sub("न" + VIRAMA, to_common(word).translate(_SPELLED_APART).translate(_DENTALS))
        if script in _NORTHERN:
            plain = _LAST_NASAL_SIGN.sub("न", plain)
            plain += VIRAMA * (plain[-1:] in CONSONANTS and len(plain) > 1)
        romanized = _UNUSUAL.sub(
            lambda match: _EVERYDAY[match[0]], _uroman().romanize_string(from_common(plain, script))
        )
    else:
        romanized = _uroman().romanize_string(word.replace("ے", "e"))
    return "".join(normalizer.words(romanized)) or word


def by_people(words: list[str], romanized: list[str], normalizer: Normalizer) -> list[str]:
    """Share out a person's romanization of a sentence among its words.

    People split and join words, so a word may get several Latin words or none. Nothing is dropped, and no method
    under test has a say: where the counts differ, each Latin word goes to the word whose uroman form it overlaps most.
    """
    if len(words) == len(romanized) or not words:
        return romanized[: len(words)]
    guesses = [by_machine(word, normalizer) for word in words]
    word_at = [index for index, guess in enumerate(guesses) for _ in guess + " "]
    latin_at = [index for index, latin in enumerate(romanized) for _ in latin + " "]
    overlaps: list[Counter[int]] = [Counter() for _ in romanized]
    for block in Levenshtein.editops(" ".join(guesses), " ".join(romanized)).as_matching_blocks():
        for offset in range(block.size):
            overlaps[latin_at[block.b + offset]][word_at[block.a + offset]] += 1
    shares: list[list[str]] = [[] for _ in words]
    index = 0
    for latin, overlap in zip(romanized, overlaps, strict=True):
        index = overlap.most_common(1)[0][0] if overlap else index
        shares[index].append(latin)
    return [" ".join(share) for share in shares]
