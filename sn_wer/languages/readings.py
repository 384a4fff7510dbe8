"""The ways to read a word in Latin letters: as it is spelled, as English, letter by letter, or as a mix of those.

A reading is a string of symbols: letters and English sounds. All but the plainest start with a mark, which the tables
price as a spelling of the word's start.
"""

import re
from collections.abc import Container
from functools import cache

from sn_wer.languages.borrowed import listed_names, respelled
from sn_wer.languages.english import (
    SOUNDS,
    VOWEL_SOUNDS,
    is_english,
    is_everyday_word,
    is_surely_a_word,
    pronunciations,
    rival_sounds,
    sounds_named,
    words_of_class,
)
from sn_wer.languages.number_names import Role, number_names

READING_NAMES = {
    "COMMON": "as it is spelled, though that is the usual spelling of a common word",
    "LOOKALIKE": "as it is spelled, though that is an English word",
    "FORMAL": "in a formal scheme",
    "ENGLISH": "as an English word",
    "NAME": "as an English name",
    "BRITISH": "as an English word with a silent r",
    "STEM": "as an English word with a native ending",
    "SHORTSTEM": "as a short English word with a native ending",
    "BRITISHSTEM": "as an English word with a silent r and a native ending",
    "COMPOUND": "as two English words, or as one and some initials",
    "TAIL": "as a native word joined to an English one",
    "SILENTE": "as an English name with a silent e",
    "ACRONYM": "letter by letter",
    "ACRONYMSTEM": "letter by letter, with a native ending",
    "LOAN": "as the English word that a native spelling borrows",
    "EXACT": "by its sounds, to compare it with a rival",
}
MARKS = {name: chr(0xE000 + index) for index, name in enumerate(READING_NAMES)}
SYMBOLS = SOUNDS | MARKS
NO_RIVALS: tuple[list[str], list[str]] = [], []

_LETTER_NAMES = (
    "EY, B IY, S IY, D IY, IY, EH F, JH IY, EY CH, A I, JH EY, K EY, EH L, EH M, EH N, OW, P IY, K Y UW, AA R, EH S, "
    "T IY, Y UW, V IY, D AHu B L Y UW, EH K S, W A I, Z EH D"
)
_SPELLED_OUT = {ord("a") + index: sounds_named(names) for index, names in enumerate(_LETTER_NAMES.split(", "))}
_LONG_VOWELS = {"a": "EY", "i": "A I", "y": "A I"}
_LONGEST_ACRONYM = 6
_SHORTEST_STEM, _LONG_STEM = 3, 5
_STARTS_LIKE_A_WORD = re.compile("[^aeiou]h?[hrlvwy]?[aeiou]|aa")
_INITIALS = re.compile("[^aeiouy]{2,3}")
_SHORT_VOWELS = str.maketrans({"i": SOUNDS["IH"], "e": SOUNDS["EH"], "o": SOUNDS["AAo"]})
_HAS_ONE_VOWEL = re.compile("[^aeiouy]*[eio][^aeiouy]+").fullmatch
_IS_INITIALS_AND_A_VOWEL = re.compile("[aeiu][b-df-hj-np-tv-z]{1,3}i|[b-df-hj-np-tv-z]{2,4}[ei]").fullmatch
_IS_PLURAL_OF_INITIALS = re.compile("[a-z]{1,4}[b-z]s").fullmatch  # after an A, it would sound like S
_IS_ARABIZI = re.compile(r"(?=.*\d).*([aeiou][a-z]|[a-z][aeiou]|[aeiou]\d[aeiou])").match
_LETTERS_AND_A_NUMBER = re.compile(r"(?=.*\D)([a-z]{0,3})(\d\d?)([a-z]{0,3})").fullmatch  # 4G, T20
_SILENT_E = re.compile("(.+[^aeiou])([aiy])([^aeiouwyh])e(s?)")
_SILENT_R = re.compile("(?<=[{0}])R(?=[^{0},])".format("".join(VOWEL_SOUNDS.values())))
# Not ṅ, ñ, ṃ, m̐ or ṛ: normalization writes those for ITRANS too, whose long vowels it has lost.
_SCHEME_SIGNS = re.compile("[āīūēōṝḷḹḻṟṉṭḍṇśṣṁḥẏġ\u0304\u0324\u0325\u035f]")


def has_scheme_sign(word: str) -> bool:
    return bool(_SCHEME_SIGNS.search(word))


def readings_of(word: str, common: Container[str] = (), *, has_schemes: bool = False) -> list[str]:
    """`common` holds the usual spellings of the language's common words."""
    if not word.isascii():
        return [MARKS["FORMAL"] + word if has_schemes and has_scheme_sign(word) else word]
    english = pronunciations().get(word)
    mark = MARKS["COMMON"] if word in common else MARKS["LOOKALIKE"] if english else ""
    readings = [mark + word, *respelled(word)]
    if "x" in word:
        readings.append(mark + word.replace("x", "ks"))
    if english:
        readings += _said(english, "ENGLISH" if is_everyday_word(word) else "NAME", "BRITISH")
    elif match := _SILENT_E.fullmatch(word):
        readings.append(MARKS["SILENTE"] + match[1] + sounds_named(_LONG_VOWELS[match[2]]) + match[3] + match[4])
    readings += _in_two_parts(word, may_be_compound=not english)
    return readings if not has_schemes and _IS_ARABIZI(word) else readings + _with_initials(word)


def as_a_loan(word: str) -> list[str]:
    said = _said(pronunciations()[word], "LOAN") if is_english(word) else []
    return said + [word] * (word in listed_names())


def rival_readings(word: str) -> tuple[list[str], list[str]]:
    """Exact readings of a word, and of others that would explain a native word better if they suit it better.

    Those are English words that sound near, and an acronym without its last vowel: यूपी is UP, and not UPI.
    """
    rivals, spelled = rival_sounds(word), []
    if rivals:
        # As it is spelled too, since "ram" is राम before it is "rum". But the i of "sit" is never that of सीट.
        is_short = _HAS_ONE_VOWEL(word) and is_surely_a_word(word)
        spelled += [] if is_short and "or" in word else [word.translate(_SHORT_VOWELS) if is_short else word]
    if _IS_INITIALS_AND_A_VOWEL(word):
        spelled, rivals = [*spelled, word.translate(_SPELLED_OUT)], [*rivals, word[:-1].translate(_SPELLED_OUT)]
    if not rivals:
        return NO_RIVALS
    mark, said = MARKS["EXACT"], _said(pronunciations()[word], "EXACT", "BRITISH") if is_english(word) else []
    return said + [mark + way for way in spelled], [mark + way for way in rivals]


def _said(ways: str, kind: str, kind_without_r: str = "", ending: str = "") -> list[str]:
    readings = [MARKS[kind] + sounds + ending for sounds in ways.split(",")]
    if kind_without_r and "R" in ways and (without := _SILENT_R.sub("", ways)) != ways:
        readings += _said(without, kind_without_r, ending=ending)
    return readings


def _as_a_part(word: str) -> str:
    """The ways to say a part of a longer word. Almost any three or four letters are some surname."""
    ways = pronunciations().get(word, "")
    return ways if ways and (len(word) >= _LONG_STEM or word + "s" in pronunciations()) else ""


def _in_two_parts(word: str, *, may_be_compound: bool) -> list[str]:
    known = pronunciations()
    readings = []
    for cut in range(_SHORTEST_STEM, len(word)):
        stem, ending = word[:cut], word[cut:]
        first = _as_a_part(stem) if stem in known else ""
        if may_be_compound and len(ending) >= (_SHORTEST_STEM if first else _LONG_STEM) and ending in known:
            second = _as_a_part(ending).partition(",")[0]
            if first and second:
                readings += _said(first, "COMPOUND", ending=second)
            elif len(ending) >= _LONG_STEM:
                readings.append(MARKS["TAIL"] + stem + second)
        elif may_be_compound and first and _INITIALS.fullmatch(ending):
            readings += _said(first, "COMPOUND", ending=ending.translate(_SPELLED_OUT))
        # An ending that starts with a vowel takes the place of a silent e: "officil".
        if not first and ending[0] in "aeiou" and stem + "e" in known:
            first = _as_a_part(stem + "e")
        if first:
            kinds = ("STEM", "BRITISHSTEM") if cut >= _LONG_STEM else ("SHORTSTEM", "")
            readings += _said(first, *kinds, ending=ending)
    return readings


@cache
def _numbers_said() -> dict[str, str]:
    """The English sounds of those that have a name of one word."""
    names = ((name, own[0]) for name, own in reversed(number_names("en")) if len(own) == 1)
    whole = ((name, part.value) for name, part in names if part.role in (Role.NUMBER, Role.TENS))
    return {str(value): pronunciations()[name].partition(",")[0] for name, value in whole if is_english(name)}


def _with_initials(word: str) -> list[str]:
    if not word.isalnum():
        return []
    readings = [MARKS["ACRONYM"] + word.translate(_SPELLED_OUT)] if len(word) <= _LONGEST_ACRONYM else []
    if _IS_PLURAL_OF_INITIALS(word):
        readings.append(MARKS["ACRONYM"] + word[:-1].translate(_SPELLED_OUT) + SOUNDS["Z"])
    if (code := _LETTERS_AND_A_NUMBER(word)) and (said := _numbers_said().get(code[2])):
        readings.append(MARKS["ACRONYM"] + (code[1] + said + code[3]).translate(_SPELLED_OUT))
    if not _STARTS_LIKE_A_WORD.match(word):
        for cut in range(1, min(len(word) - 1, _LONGEST_ACRONYM)):
            initials, ending = word[:cut].translate(_SPELLED_OUT), word[cut:]
            if cut > 1 or word[0] not in "aeiou":
                readings.append(MARKS["ACRONYMSTEM"] + initials + ending)
            is_telling = len(ending) > _SHORTEST_STEM or ending in words_of_class("COMMON")  # GPay
            if is_telling and (second := pronunciations().get(ending)):
                readings.append(MARKS["COMPOUND"] + initials + second.partition(",")[0])
    return readings
