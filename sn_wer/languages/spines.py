"""A word's spine is its consonants, each as the class of those that spellings exchange it with.

Two spellings of a word have one spine, and so do a borrowed word and its English sounds. Few other words do.
"""

import re
from functools import cache

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import BARE_CONSONANTS, NUKTA, VIRAMA, to_common
from sn_wer.languages.english import SOUNDS, pronunciations
from sn_wer.languages.table_files import facts

_ENGLISH_CLASSES = "variants/english"
_DOUBLING = re.compile(rb"\+(?<=(.)\+)\1")
_BARE_LETTERS = {*BARE_CONSONANTS, "ं"}
_LAST_VOWELS = {vowel: kind for kind in ("िीइई", "ेॆैएऎऐےۓ", "ोॊौओऒऔ") for vowel in kind}
_VOWEL_KINDS = {
    letter: kind for kind in ("ाॉ", "िीेॆैॅ", "ुूोॊौ", "अआऑ", "इईएऎऐ", "उऊओऒऔ", "ह", "اآ", "ہح", "ع", "و") for letter in kind
}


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
    text = "\n".join(words).translate(_classes_in(table)).encode()
    return _DOUBLING.sub(b"", text).translate(None, b"+-").split(b"\n")


def _vowel_kinds(text: str) -> str:
    return "".join(_VOWEL_KINDS.get(letter, "") for letter in to_common(text))


_onsets = Memo(_vowel_kinds)
_endings = Memo[str, str](lambda letter: _LAST_VOWELS.get(to_common(letter), ""))


def comparison_keys(words: list[str], table: str) -> list[str]:
    """The spine and the last vowel. Too many words share two consonants, or one, so there the key holds more."""
    return [
        f"{spine!r} {_endings[word[-1]]} {_onsets[word[:2]] if len(spine) == 2 else ''}" if spine[1:] else word
        for word, spine in zip(words, _spines(words, table), strict=True)
    ]


def english_spines(natives: list[str]) -> list[bytes]:
    # Malayalam writes the t of English with its letter for r.
    return _spines([word.replace("റ്റ", "ട").replace("ന്റ", "ണ്ട") for word in natives], _ENGLISH_CLASSES)


@cache
def _english_by_spine() -> tuple[list[str], np.ndarray, np.ndarray]:
    """The words, the sorted hashes of their spines, and the word that each of those is from."""
    classes = _classes_in(_ENGLISH_CLASSES)
    sounds = re.sub(",.*", "", "\n".join(pronunciations().values())).encode("latin-1")
    # Bytes translate many times faster, but only one for one.
    table = bytes(ord(classes[code][-1:] or "-") for code in range(256))
    text = sounds.replace(SOUNDS["NG"].encode("latin-1"), b"NG").translate(table)
    codes = np.frombuffer(text, np.uint8)
    kept = (codes != ord("-")) & ((codes != np.roll(codes, 1)) | (codes == ord("\n")))
    hashes = np.fromiter(map(hash, codes[kept].tobytes().split(b"\n")), np.int64)
    order = hashes.argsort()
    return list(pronunciations()), hashes[order], order


def english_words(spine: bytes) -> list[str]:
    words, hashes, order = _english_by_spine()
    start, stop = hashes.searchsorted([hash(spine), hash(spine) + 1])
    return [word for word in map(words.__getitem__, order[start:stop].tolist()) if word.isalpha()]
