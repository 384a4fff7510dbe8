"""The ways to read a word in Latin letters: as it stands, as an English word, or as an acronym."""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

# Each sound is one private-use character, so that one string can hold an English stem and a native ending.
# A lower-case letter is the vowel's spelling, which loanwords follow where English has reduced the sound.
_SOUNDS = (
    "AA AAo AE AH AHa AHe AHi AHo AHu AO AW AY EH EY IH IHe IY OW OY UH UW "
    "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
)
READING_NAMES = {
    "ENGLISH": "as an English word",
    "STEM": "as an English word with a native ending",
    "SHORTSTEM": "as a short English word with a native ending",
    "ACRONYM": "letter by letter",
    "ACRONYMSTEM": "letter by letter, with a native ending",
}
SYMBOLS = {name: chr(0xE000 + index) for index, name in enumerate([*_SOUNDS.split(), *READING_NAMES])}
READING_SYMBOLS = "".join(SYMBOLS[name] for name in READING_NAMES)

_LETTER_NAMES = (
    "EY, B IY, S IY, D IY, IY, EH F, JH IY, EY CH, AY, JH EY, K EY, EH L, EH M, EH N, OW, P IY, K Y UW, AA R, EH S, "
    "T IY, Y UW, V IY, D AH B L Y UW, EH K S, W AY, Z EH D"
)
_SPELLED_OUT = {
    ord("a") + index: "".join(SYMBOLS[sound] for sound in name.split())
    for index, name in enumerate(_LETTER_NAMES.split(", "))
}
_LONGEST_ACRONYM = 6
_SHORTEST_STEM, _LONG_STEM = 3, 5
_VOWEL_LETTERS = re.compile("(?:(?<!q)u|[aeio]|(?<=[^aeiou])y(?![aeiou]))+")
_STARTS_LIKE_A_WORD = re.compile("[^aeiou]h?[hrlvwy]?[aeiou]|aa")
_SILENT_E = re.compile("(?<=[^aeiou])e(?=[sd]?$)")

Reading = tuple[str, int]
"""The symbols to match, and how many of them, from the start, are English."""


def dictionary_path() -> Path:
    """The CMU Pronouncing Dictionary, found without loading the recognizer that it ships with."""
    return Path(str(distribution("pocketsphinx").locate_file("pocketsphinx/model/en-us/cmudict-en-us.dict")))


@cache
def _dictionary() -> dict[str, str]:
    """Each word's sounds. Further pronunciations stand under "word(2)" and so on."""
    return dict(line.split(" ", 1) for line in dictionary_path().read_text(encoding="utf-8").splitlines())


def is_english(word: str) -> bool:
    return word in _dictionary()


def _pronunciations(word: str) -> list[str]:
    dictionary = _dictionary()
    if word not in dictionary:
        return []
    entries = [dictionary.get(word + suffix) for suffix in ("", "(2)", "(3)")]
    if word.endswith("ile"):  # the dictionary is American, and South Asia says "mobile" as Britain does
        entries.append(re.sub("(AH|IH|IY) L$", "AY L", dictionary[word]))
    return [_with_vowel_letters(word, entry.replace("ER", "AH R").split()) for entry in entries if entry]


def _with_vowel_letters(word: str, sounds: list[str]) -> str:
    vowels = [index for index, sound in enumerate(sounds) if sound[0] in "AEIOU"]
    spellings = _VOWEL_LETTERS.findall(word)
    if len(spellings) > len(vowels):
        spellings = _VOWEL_LETTERS.findall(_SILENT_E.sub("", word))
    if len(spellings) == len(vowels):
        for index, spelling in zip(vowels, spellings, strict=True):
            if sounds[index] + spelling in SYMBOLS:
                sounds[index] += spelling
    return "".join(map(SYMBOLS.__getitem__, sounds))


def _reading(kind: str, sounds: str, ending: str = "") -> Reading:
    return SYMBOLS[kind] + sounds + ending, len(sounds) + (1 if ending else 2)


def readings_of(word: str) -> list[Reading]:
    readings = [(word, 0)]
    if "x" in word:
        readings.append((word.replace("x", "ks"), 0))
    if not word.isascii():
        return readings
    readings += [_reading("ENGLISH", sounds) for sounds in _pronunciations(word)]
    for cut in range(_SHORTEST_STEM, len(word)):
        stem, ending = word[:cut], word[cut:]
        # An ending that starts with a vowel takes the place of a silent e: "officil".
        stems = _pronunciations(stem) or (_pronunciations(stem + "e") if ending[0] in "aeiou" else [])
        readings += [_reading("STEM" if cut >= _LONG_STEM else "SHORTSTEM", sounds, ending) for sounds in stems]
    if word.isalpha():
        if len(word) <= _LONGEST_ACRONYM:
            readings.append(_reading("ACRONYM", word.translate(_SPELLED_OUT)))
        if not _STARTS_LIKE_A_WORD.match(word):
            cuts = range(2, min(len(word) - 1, _LONGEST_ACRONYM))
            readings += [_reading("ACRONYMSTEM", word[:cut].translate(_SPELLED_OUT), word[cut:]) for cut in cuts]
    return readings
