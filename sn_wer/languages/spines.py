"""A word's spine is its consonants, each as the class of those that spellings exchange it with.

Two spellings of a word have one spine, and so do a borrowed word and its English sounds. Few other words do.
"""

import re
from collections import defaultdict
from functools import cache

from sn_wer.caching import Memo
from sn_wer.languages.borrowed import listed_loans, listed_names
from sn_wer.languages.brahmic import BARE_CONSONANTS, NUKTA, VIRAMA, to_common
from sn_wer.languages.english import SOUNDS, SPINES_TABLE, entries_of, is_english, pronunciations
from sn_wer.languages.rough_sounds import reduced
from sn_wer.languages.table_files import facts
from sn_wer.text.translation import translated

_ENGLISH_CLASSES = "variants/english"
_DOUBLING = re.compile(rb"\+(?<=(.)\+)\1")
_BARE_LETTERS = {*BARE_CONSONANTS, "ं"}
_LAST_VOWELS = {vowel: kind for kind in ("िीइई", "ेॆैएऎऐےۓ", "ोॊौओऒऔ") for vowel in kind}


@cache
def _classes_in(table: str) -> Memo[int, str]:
    """For `str.translate`. A letter is in the last @class line that has it, or else becomes -.

    A + follows a consonant that has no vowel.
    """
    lines = [line for line in facts(table, "class") if line[0] != "FOREIGN"]
    listed = {SOUNDS.get(one) or to_common(one): name for name, *members in lines for one in members}
    listed |= {NUKTA: "", "\n": "\n", VIRAMA: "+"} | {
        letter: listed[letter] + "+" for letter in _BARE_LETTERS & listed.keys()
    }
    return Memo(lambda code: "".join(listed.get(letter, "-") for letter in to_common(chr(code))))


def _spines(words: list[str], table: str) -> list[bytes]:
    """A doubled consonant counts once."""
    text = translated("\n".join(words), _classes_in(table)).encode()
    return _DOUBLING.sub(b"", text).translate(None, b"+-").split(b"\n")


_endings = Memo[str, str](lambda letter: _LAST_VOWELS.get(to_common(letter), ""))


def comparison_keys(words: list[str], table: str) -> list[str]:
    """The spine and the last vowel. The shortest words have no variants but their plain spelling."""
    return [
        f"{spine!r} {_endings[word[-1]]}" if spine[1:] or word[2:] else word
        for word, spine in zip(words, _spines(words, table), strict=True)
    ]


def english_spines(natives: list[str]) -> list[bytes]:
    # Malayalam writes the t of English with its letter for r.
    return _spines([word.replace("റ്റ", "ട").replace("ന്റ", "ണ്ട") for word in natives], _ENGLISH_CLASSES)


def spoken_spines(words: list[str]) -> list[bytes]:
    """Of English words, by the first way to say each."""
    sounds = (pronunciations()[word].partition(",")[0].replace(SOUNDS["NG"], "NG") for word in words)
    return [own.replace("-", "").encode() for own in reduced(sounds, _classes_in(_ENGLISH_CLASSES))]


@cache
def _listed_by_spine() -> dict[bytes, list[str]]:
    """A name is also there as it is spelled."""
    words, names = sorted(filter(is_english, listed_loans())), sorted(listed_names())
    spines = spoken_spines(words) + english_spines([name.replace("ch", "j") for name in names])
    found = defaultdict(list)
    for word, spine in zip(words + names, spines, strict=True):
        found[spine].append(word)
    return found


def english_words(spine: bytes) -> list[str]:
    """Those that are listed as loans or names, and the others that can tell anything about a native word."""
    others = entries_of(SPINES_TABLE).get(spine.decode())
    return list(dict.fromkeys(_listed_by_spine().get(spine, []) + (others.split(",") if others else [])))
