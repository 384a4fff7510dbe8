"""The sounds of English words, from the tables that tools/derive_english.py writes."""

from functools import cache
from pathlib import Path

from sn_wer.languages.table_files import TABLES, facts

SOUNDS_TABLE, RIVALS_TABLE, SPINES_TABLE = (TABLES / f"english-{name}.txt" for name in ("sounds", "rivals", "spines"))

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

_ENDINGS = ("s", "d", "ed", "ing")


def sounds_named(names: str) -> str:
    return "".join(SOUNDS[name] for name in names.split())


@cache
def entries_of(table: Path) -> dict[str, str]:
    """After its heading, each line is a key and its values, with commas between them."""
    fields = iter(table.read_text(encoding="utf-8").partition("\n\n")[2].split())
    return dict(zip(fields, fields, strict=True))


@cache
def pronunciations() -> dict[str, str]:
    """The ways to say each word."""
    return entries_of(SOUNDS_TABLE)


@cache
def words_of_class(name: str) -> frozenset[str]:
    return frozenset(word for own, *words in facts("english-words", "class") if own == name for word in words)


def rival_sounds(word: str) -> list[str]:
    """Those of the words that are most easily taken for this one."""
    return [*filter(None, entries_of(RIVALS_TABLE).get(word, "").split(","))]


def is_english(word: str) -> bool:
    return word in pronunciations()


def is_everyday_word(word: str) -> bool:
    """Whether the dictionary also has the word with an ending added or removed. Most others in it are surnames."""
    known = pronunciations()
    if word + "s" in known or word + "ly" in known or word.removesuffix("e") + "ing" in known:
        return True
    return word.endswith(_ENDINGS) and any(map(known.__contains__, _stems_of(word)))


def is_surely_a_word(word: str) -> bool:
    """A stricter test, for a word that is to rule another out. Many a surname is another with an ending."""
    known = pronunciations()
    if word + "s" in known or (word + "ness" in known and word.removesuffix("l") + "ly" in known):
        return True
    return word in words_of_class("UNINFLECTED") or (
        word.endswith(_ENDINGS)
        and any(stem + "s" in known and stem.removesuffix("e") + "ing" in known for stem in _stems_of(word))
    )


def _stems_of(word: str) -> list[str]:
    return [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
