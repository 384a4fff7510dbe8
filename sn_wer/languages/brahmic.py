"""One alphabet for the Brahmic scripts, so that they can share tables. It is Devanagari, a character a letter."""

import re
import unicodedata
from functools import cache

from sn_wer.languages import meetei_mayek
from sn_wer.text.translation import translated
from sn_wer.text.writing_systems import BLOCK_SIZE, BRAHMIC_BLOCKS, MEETEI_MAYEK

_DEVANAGARI = BRAHMIC_BLOCKS["Devanagari"]
_LAST_PARALLEL_OFFSET = 0x63


def _characters(first: int, last: int) -> frozenset[str]:
    return frozenset(map(chr, range(first, last + 1)))


VIRAMA = "्"
_IMPLOSIVES = dict(zip("ॻॼॾॿ", "गजडब", strict=True))  # Sindhi's
CONSONANTS = _characters(0x915, 0x939) | _characters(0x958, 0x95F) | set(_IMPLOSIVES)
VOWEL_SIGNS = _characters(0x93E, 0x94C) | set("ॢॣ")
VOWEL_LETTERS = _characters(0x905, 0x914) | set("ॠॡ")
# Consonants that never carry a vowel: Bengali khanda ta and the Malayalam chillus.
BARE_CONSONANTS = dict(zip("ৎൺൻർൽൾൿ", "तणनरलळक", strict=True))
UNASPIRATED = dict(zip("खघछझठढथधफभ", "कगचजटडतदपब", strict=True))

NUKTA = "़"
_ADDAK = "ੱ"
_NUKTA_LETTERS = {unicodedata.normalize("NFD", letter): letter for letter in CONSONANTS}

# Unicode lays the blocks out in parallel, but for Sinhala and for these letters.
_EXCEPTIONS = {
    "ॲ": "ऍ", "ॐ": "ओम्", "ૐ": "ओम्", "ৰ": "र", "ৱ": "व", "ୱ": "व", "ੰ": "ं", "ੲ": "इ", "ੳ": "उ",
    "ౘ": "च", "ౙ": "ज", "ౚ": "ऱ", "ೞ": "ऴ", "ൗ": "ौ", "ൎ": "र्",
    **{letter: letter for letter in (*BARE_CONSONANTS, *_IMPLOSIVES)},
    **dict(zip(
        "ඁංඃඅආඇඈඉඊඋඌඍඎඑඒඓඔඕඖකඛගඝඞචඡජඣඤටඨඩඪණතථදධනපඵබභමයරලවශෂසහළ්ාැෑිීුූෘෲෙේෛොෝෞ",
        "ँंःअआऍऍइईउऊऋॠऎएऐऒओऔकखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसहळ्ाॅॅिीुूृॄॆेैॊोौ",
        strict=True,
    )),
    "ෆ": "\u095e", "ඥ": "ज्ञ", "ඟ": "ँग", "ඦ": "ँज", "ඬ": "ँड", "ඳ": "ँद", "ඹ": "ँब",
}  # fmt: skip

# What a script writes for a letter that it lacks; followed step by step.
_STAND_INS = {
    **UNASPIRATED,
    **BARE_CONSONANTS,
    **_IMPLOSIVES,
    **{letter: spelling[0] for spelling, letter in _NUKTA_LETTERS.items() if len(spelling) == 2},
    **dict(zip("गडदबवळषँऎऒऍऑॆॊॅॉ", "कटतपबलशंएओएओेोेो", strict=True)),
    "श": "स" + NUKTA, "ऋ": "रि", "ृ": "्रि",
}  # fmt: skip


def _letters_of(script: str) -> dict[str, str]:
    """Map each letter of a script to the common alphabet."""
    if script == MEETEI_MAYEK:
        return meetei_mayek.LETTERS
    start = BRAHMIC_BLOCKS[script]
    letters = {}
    for offset in range(BLOCK_SIZE):
        letter = chr(start + offset)
        if letter in _EXCEPTIONS:
            letters[letter] = _EXCEPTIONS[letter]
        elif offset <= _LAST_PARALLEL_OFFSET and script != "Sinhala" and unicodedata.category(letter)[0] in "LM":
            letters[letter] = chr(_DEVANAGARI + offset)
    return letters


_TO_COMMON = str.maketrans(
    {chr(code): chr(code) for code in range(0x80)}  # a character that is not listed takes thrice the time
    | {letter: common for script in BRAHMIC_BLOCKS for letter, common in _letters_of(script).items()}
)
_WITH_NUKTA = re.compile(f"(.){NUKTA}")
_DOUBLED = re.compile(f"{_ADDAK}(.?)")


def _doubled(match: re.Match[str]) -> str:
    letter = match[1]
    return UNASPIRATED.get(letter, letter) + VIRAMA + letter if letter in CONSONANTS else letter


def to_common(word: str) -> str:
    if "ꯑ" in word or "꯭" in word:
        word = meetei_mayek.letter_by_letter(word)
    word = translated(word.replace("ਸ਼", "श"), _TO_COMMON)
    if NUKTA in word:
        word = _WITH_NUKTA.sub(lambda match: _NUKTA_LETTERS.get(match[0], match[1]), word)
    return _DOUBLED.sub(_doubled, word) if _ADDAK in word else word


@cache
def alphabet_of(script: str) -> dict[str, str]:
    """Map each common letter that a script has to the script's own."""
    return {common: letter for letter, common in reversed(_letters_of(script).items()) if len(common) == 1}


@cache
def _nearest_letters(script: str) -> dict[int, str]:
    alphabet = alphabet_of(script)
    stand_ins = _STAND_INS | (meetei_mayek.STAND_INS if script == MEETEI_MAYEK else {})

    def nearest(letter: str) -> str:
        return alphabet.get(letter) or ("".join(map(nearest, stand_ins[letter])) if letter in stand_ins else letter)

    return {ord(letter): nearest(letter) for letter in (*alphabet, *stand_ins)}


def from_common(word: str, script: str) -> str:
    """Write a word of the common alphabet in a script, with the nearest letter for one that the script lacks."""
    written = word.translate(_nearest_letters(script))
    return meetei_mayek.with_final_letters(written) if script == MEETEI_MAYEK else written
