"""Tell English words that have the letters of a longer one, but not its sounds: "not able" is not "notable"."""

import re
from itertools import product

from sn_wer.languages.english import is_everyday_word, is_surely_a_word, pronunciations, sounds_named, words_of_class
from sn_wer.languages.registry import ENGLISH, Language

_SHORTEST_ELSEWHERE = 6
"""In another language, a shorter word is often a romanized one that is English by chance, such as "jake"."""

_WEAK = "."
_ALIKE = {
    _WEAK: "AH AHa AHe AHi AHo AHu ER IH IHe",
    **{sounds_named(one): others for one, others in {"AA": "AAo AO", "EH": "EY", "N": "NG", "S": "Z"}.items()},
}
_BLURRED = {ord(sound): one for one, names in _ALIKE.items() for sound in sounds_named(names)}
_VOWELS = sounds_named("AA AE EH IY OW UH UW")
_LONGEST_BY_CHANCE = 4
_DOUBLED = re.compile(r"([^.])\1")


def sound_different(whole: str, parts: tuple[str, ...], language: Language) -> bool:
    """False unless they are all English words. A weak vowel may stand for any other."""
    is_long_enough = len(whole) >= _SHORTEST_ELSEWHERE or language is ENGLISH
    if language.is_basic or not (whole.isascii() and whole == "".join(parts) and is_long_enough):
        return False
    if not (known := pronunciations()).keys() >= {whole, *parts}:
        return False
    if not (all(map(_is_a_word, parts)) and (len(whole) > _LONGEST_BY_CHANCE or _is_a_word(whole))):
        return False
    apart = map("".join, product(*(known[part].split(",") for part in parts)))
    return not any(_are_alike(*ways) for ways in product(known[whole].split(","), apart))


def _is_a_word(word: str) -> bool:
    """The dictionary also has names and initials, as the halves of "call ed" and "duri ng" are."""
    return word in words_of_class("SMALL") or (len(word) > 2 and (is_everyday_word(word) or is_surely_a_word(word)))


def _are_alike(*ways: str) -> bool:
    one, other = (_DOUBLED.sub(r"\1", way.translate(_BLURRED)) for way in ways)
    pairs = (sorted(pair) for pair in zip(one, other, strict=True))
    return len(one) == len(other) and all(own == faced or (own == _WEAK and faced in _VOWELS) for own, faced in pairs)
