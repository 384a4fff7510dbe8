"""Cut a native word into letters, each with the surroundings that a table may ask about."""

from itertools import pairwise

from sn_wer.languages.brahmic import (
    BARE_CONSONANTS,
    CONSONANTS,
    UNASPIRATED,
    VIRAMA,
    VOWEL_LETTERS,
    VOWEL_SIGNS,
    to_common,
)
from sn_wer.text.writing_systems import ARABIC

WORD_START = "^"
"""Stands before the first letter. Its spellings price the ways to read the other word: as English, say."""

UNWRITTEN = "_"
"""The vowel that is not written: a Brahmic consonant's own, or a short vowel in Arabic script."""

Letter = tuple[str, str, str, int]
"""The letter before, the letter, the letter after ("" at an edge), and the bits IN_FIRST, IN_LAST and IN_LONG."""

IN_FIRST, IN_LAST, IN_LONG = 1, 2, 4

_ARABIC_VOWELS = frozenset("اآأإویيىےۓ")
_ARABIC_CONSONANTS = frozenset(map(chr, range(0x621, 0x6D4))) - _ARABIC_VOWELS
_NO_VOWEL_FOLLOWS = frozenset("اآىےۓں")
_BRAHMIC_VOWELS = VOWEL_SIGNS | VOWEL_LETTERS | {UNWRITTEN}
VOWELS = _BRAHMIC_VOWELS | _ARABIC_VOWELS
ALL_CONSONANTS = CONSONANTS | BARE_CONSONANTS.keys() | _ARABIC_CONSONANTS


def letters_of(word: str, script: str) -> list[Letter]:
    return _arabic_letters(word) if script == ARABIC else _brahmic_letters(word)


def spell_out(word: str) -> str:
    """A Brahmic word in the common alphabet, with each unwritten vowel shown."""
    common = to_common(word)
    return "".join(
        letter + UNWRITTEN if letter in CONSONANTS and following not in VOWEL_SIGNS and following != VIRAMA else letter
        for letter, following in pairwise(common + " ")
    )


def _brahmic_letters(word: str) -> list[Letter]:
    spelled = spell_out(word)
    # A final unwritten vowel is often silent, so it makes no syllable.
    vowels = [index for index, letter in enumerate(spelled.removesuffix(UNWRITTEN)) if letter in _BRAHMIC_VOWELS]
    first, last = (vowels[0], vowels[-1]) if vowels else (len(spelled), 0)
    size = IN_LONG * (len(vowels) >= 3)
    letters = [("", WORD_START, spelled[:1], IN_FIRST | IN_LAST * (len(vowels) < 2) | size)]
    before = ""
    for index, letter in enumerate(spelled):
        after = spelled[index + 1 : index + 2]
        if after == VIRAMA:  # the members of a cluster are each other's neighbours
            after = spelled[index + 2 : index + 3] or VIRAMA
        letters.append((before, letter, after, IN_FIRST * (index <= first) | IN_LAST * (index >= last) | size))
        if letter != VIRAMA:
            before = letter
    return letters


def _arabic_letters(word: str) -> list[Letter]:
    size = IN_LONG * (len(word) >= 6)
    letters = [("", WORD_START, word[:1], IN_FIRST | IN_LAST * (len(word) < 4) | size)]
    for index, letter in enumerate(word):
        after = word[index + 1 : index + 2]
        place = IN_FIRST * (index == 0) | IN_LAST * (index >= len(word) - 2) | size
        letters.append((word[index - 1 : index] if index else "", letter, after, place))
        if letter.isalpha() and letter not in _NO_VOWEL_FOLLOWS and after != "ھ":
            letters.append((letter, UNWRITTEN, after, place))
    return letters


def surroundings(letter: Letter) -> list[str]:
    """The conditions of a table's middle column that hold for this letter."""
    before, itself, after, place = letter
    found = []
    for side, edge, neighbour in (("after", "start", before), ("before", "end", after)):
        found.append(f"{side}:{neighbour}" if neighbour else edge)
        if neighbour in VOWELS:
            found.append(f"{side}:vowel")
        elif neighbour in ALL_CONSONANTS:
            found.append(f"{side}:consonant")
    if itself in ALL_CONSONANTS:
        if before in (itself, UNASPIRATED.get(itself)):
            found.append("after:same")
        if itself in (after, UNASPIRATED.get(after)):
            found.append("before:same")
    if place & IN_FIRST:
        found.append("first-syllable")
    if place & IN_LAST:
        found.append("last-syllable")
    if place == IN_FIRST | IN_LAST:
        found.append("one-syllable")
    if place & IN_LONG:
        found.append("long-word")
    return found
