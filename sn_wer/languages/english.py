"""The sounds of English words, from the table that tools/derive_english.py writes."""

from functools import cache

from sn_wer.languages.table_files import TABLES

SOUNDS_TABLE = TABLES / "english-sounds.txt"

# The CMU Pronouncing Dictionary's names. A lower-case letter is the vowel's spelling, which loanwords follow where
# English has reduced the sound. Each sound is one capital, which no normalized word has, so that one string can hold an
# English stem and a native ending.
VOWEL_SOUNDS = {
    "AA": "Â", "AAo": "Ò", "AE": "Æ", "AH": "Ø", "AHa": "Ä", "AHe": "Ë", "AHi": "Ï", "AHo": "Ö", "AHu": "Ü", "AO": "Ô",
    "EH": "E", "ER": "Ê", "EY": "É", "IH": "I", "IHe": "È", "IY": "Î", "OW": "O",
    "UH": "U", "UW": "Û",
    # The halves of a diphthong, for which Indian scripts write a letter each: "buy" is B A I, and "boy" B O I.
    "A": "A", "O": "Õ", "I": "Ì", "U": "Ù",
}  # fmt: skip
SOUNDS = {
    **VOWEL_SOUNDS,
    **{name: name for name in "BDFGKLMNPRSTVWYZ"},
    **{"CH": "C", "DH": "Ð", "HH": "H", "JH": "J", "NG": "Ñ", "SH": "X", "TH": "Þ", "ZH": "Ç"},
}


def sounds_named(names: str) -> str:
    return "".join(SOUNDS[name] for name in names.split())


@cache
def pronunciations() -> dict[str, str]:
    """The ways to say each word, with commas between them."""
    _credit, _, entries = SOUNDS_TABLE.read_text(encoding="utf-8").partition("\n\n")
    fields = iter(entries.split())
    return dict(zip(fields, fields, strict=True))


def is_english(word: str) -> bool:
    return word in pronunciations()


def is_everyday_word(word: str) -> bool:
    """Whether the dictionary also has the word with an ending added or removed. Most others in it are surnames."""
    known = pronunciations()
    if word + "s" in known or word + "ly" in known or word.removesuffix("e") + "ing" in known:
        return True
    return any(word.endswith(ending) and word.removesuffix(ending) in known for ending in ("s", "d", "ed", "ing"))
