"""Write tables/english-sounds.txt from the CMU Pronouncing Dictionary, and from that the tables of rivals and spines.

FOLDER holds cmudict.dict and LICENSE, as github.com/cmusphinx/cmudict does. The dictionary is American, so each word
also gets the ways in which South Asia and Britain say it. Without FOLDER, the table of sounds stays as it is.
"""

import argparse
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, permutations
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from sn_wer.languages.english import (
    RIVALS_TABLE,
    SOUNDS,
    SOUNDS_TABLE,
    SPINES_TABLE,
    is_everyday_word,
    is_surely_a_word,
    pronunciations,
    sounds_named,
    words_of_class,
)
from sn_wer.languages.spines import spoken_spines
from sn_wer.matching.letter_costs.loanwords import is_telling

_VOWEL_LETTERS = re.compile("(?:(?<![qg])u|(?<=g)u(?![aeiy])|[aeio]|(?<=[^aeiou])y(?![aeiou]))+")
_LAST_SILENT_E = re.compile("(?<=[^aeiou])e(?=[sd]?$)")
_INNER_SILENT_E = re.compile("(?<=[aeiou][^aeiou])e(?=[^aeiourn][a-z]|[sd]?$)")
_SYLLABIC_CONSONANT = re.compile("(?<=[^aeioul])(?=le[sd]?$)|(?<=s)(?=ms?$)")
_TWO_SYLLABLES = re.compile("(?<=[iu])(?=[aeou])|(?<=e)(?=[ao])|(?<=[aeouy])(?=ing)")
_VOWEL = "[AEIOU]"
_FULL_VOWEL = re.compile("[AÕ][ÌÙ]|[ÂÒÆØÜÔEÊÉIÈÎOUÛ]")
_DIPHTHONGS = {"AY": "A I", "AW": "A U", "OY": "O I"}

# Where the spelling has the first pattern, the sounds may change from the second to the third.
_ACCENTS = [
    ("ile$", "(AH.?|IH|IY) L$", "AY L"),  # mobile
    ("[^aeiou]i[sz]ation", "(AH.?|IH) Z EY", "AY Z EY"),  # organization
    ("^(dire|fina)", "^(D|F) (AH.?|IH) ", r"\1 AY "),  # direct
    ("[tdnsl](u|ew|eu)", r"\b(T|D|N|TH) UW", r"\1 Y UW"),  # news
    ("du", "JH (UW|UH|AHu)", "D Y UW"),  # module
    ("tu(?!r)", "CH (UW|UH|AHu)", "T Y UW"),  # statue
    ("^sched", "^S K", "SH"),  # schedule
    ("", f"(EH|EY) R(?! {_VOWEL})", "EY AHa R"),  # share
    ("", f"(IH|IHe|IY) R(?! {_VOWEL})", "IY AHa R"),  # beer
    ("", f"(UH|UW) R(?! {_VOWEL})", "UW AHa R"),  # tour
    ("ur[ea]", "(?:Y )?UH R", "Y AO R"),  # sure
    ("ire|iro", "AY R", "AY AHa R"),  # environment
    ("^yea", "^Y IY", "IY"),  # year
    ("nment", "N M", "M"),  # government
    ("[ao]r(y|ies)$", "(EH|AO) R IY", "AHa R IY"),  # secretary
    ("ar[aeiy]|arr", "EH R (?=[AEIOU])", "AE R "),  # parent
    ("wa|qua", "W AA ", "W AO "),  # watch
    ("sia$", "ZH AH.?$", "SH IY AHa"),  # Asia
    ("[sct]ia$", "SH AH.?$", "SH IY AHa"),  # Russia
    ("what", "W AH.? T", "W AAo T"),
    ("day$", "D IY$", "D EY"),  # Saturday
    ("uary$", "Y UW AHa R", "UW V AHa R"),  # January
    ("ually$", "CH (UW AHa )?L IY$", "CH UW L IY"),  # actually
    ("ntment", "N T M", "N M"),  # appointment
    ("^minute", "N AHu T", "N IH T"),
    ("^receipt", "IY T", "IH P T"),
    ("^wednes", "EH N Z", "EH D N EH Z"),
    ("^eleven", "^IHe L", "L"),
    ("^twent", "EH N T", "AHe N T"),
    ("^wh", "^W", "V HH"),  # white, as Marathi and Hindi write it
]
_ACCENT_PATTERNS = [(re.compile(spelling), re.compile(old), new) for spelling, old, new in _ACCENTS]


def _vowel_spellings(word: str, count: int) -> list[str]:
    """The letter that spells each of a word's vowels, or nothing where they cannot be told."""
    sounded = _SYLLABIC_CONSONANT.sub("y", word)
    for letters in (word, _LAST_SILENT_E.sub("", sounded), _INNER_SILENT_E.sub("", sounded)):
        for parted in (letters, _TWO_SYLLABLES.sub("-", letters)):
            if len(groups := _VOWEL_LETTERS.findall(parted)) == count:
                return [group[-1] if group[0] == "i" else group[0] for group in groups]
    return [""] * count


def _vowel(sound: str, is_stressed: bool, letter: str) -> list[str]:
    """One vowel's names: the first is usual, and any other follows its spelling."""
    if sound == "ER":
        return ["ER R"] if is_stressed else [f"{_vowel('AH', False, letter)[0]} R"]
    if sound == "AH" and is_stressed:
        return ["AHu", "AHo"] if letter == "o" else ["AHu"]
    if not is_stressed and (sound, letter) == ("IH", "a"):  # village
        return ["AHa", "IH"]
    return [sound + letter if sound + letter in SOUNDS else sound]


def ways_to_say(word: str, sounds: list[str]) -> Iterator[str]:
    """From one entry of the dictionary, whose vowels end in a digit for their stress."""
    letters = iter(_vowel_spellings(word, sum(sound[-1].isdigit() for sound in sounds)))
    choices = [
        _vowel(sound[:-1], sound[-1] != "0", next(letters)) if sound[-1].isdigit() else [sound] for sound in sounds
    ]
    ways = list(dict.fromkeys(" ".join(names[pick] for names in choices) for pick in (0, -1)))
    for spelling, old, new in _ACCENT_PATTERNS:
        if spelling.search(word):
            ways += [old.sub(new, way) for way in ways if old.search(way)]
    return (sounds_named(" ".join(_DIPHTHONGS.get(name, name) for name in way.split())) for way in ways)


def table_text(dictionary: str, licence: str) -> str:
    entries: dict[str, list[str]] = defaultdict(list)
    for line in dictionary.splitlines():
        heading, *sounds = line.partition("#")[0].split()
        if re.fullmatch("[a-z][a-z']*", word := heading.partition("(")[0]):
            entries[word] += ways_to_say(word, sounds)
    key = " ".join(f"{symbol}={name}" for name, symbol in SOUNDS.items() if symbol != name)
    header = [
        "Each English word and the ways to say it, a character a sound. Written by tools/derive_english.py.",
        *textwrap.wrap(f"A consonant stands for itself, and {key}.", 110),
        "",
        "Derived from the CMU Pronouncing Dictionary, whose notice follows.",
        "",
        *licence.strip().splitlines(),
    ]
    lines = [f"{word} {','.join(dict.fromkeys(ways))}" for word, ways in sorted(entries.items())]
    return "\n".join([*(f"# {line}".rstrip() for line in header), "", *lines, ""])


def _frames_of(sounds: str) -> list[str]:
    """The sounds with ? in the place of each vowel that is not reduced."""
    return [f"{sounds[: vowel.start()]}?{sounds[vowel.end() :]}" for vowel in _FULL_VOWEL.finditer(sounds)]


def _with_another_vowel(ways: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Each everyday word, with the sounds of a word that differs in one vowel."""
    sure = defaultdict(set)
    for way in (way for word in filter(is_surely_a_word, ways) for way in ways[word]):
        for frame in _frames_of(way):
            sure[frame].add(way)
    for word in (word for word in ways if is_surely_a_word(word) or is_everyday_word(word)):
        yield from ((word, other) for way in ways[word] for frame in _frames_of(way) for other in sure[frame])


def _common_and_near(ways: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Each common word, with the sounds of another that is few edits away, and has most of its consonants."""
    words = sorted(ways.keys() & {word + ending for word in words_of_class("COMMON") for ending in ("", "s")})
    spines = dict(zip(words, spoken_spines(words), strict=True))
    for word, other in permutations(words, 2):
        edits = 3 if spines[word] == spines[other] else 1
        if Levenshtein.distance(spines[word], spines[other]) <= 1:
            near = (way for way in ways[other] for own in ways[word] if Levenshtein.distance(own, way) <= edits)
            yield from ((word, way) for way in near)


def rivals_text() -> str:
    ways = {word: own.split(",") for word, own in pronunciations().items() if word.isalpha()}
    rivals: dict[str, set[str]] = defaultdict(set)
    for word, way in chain(_with_another_vowel(ways), _common_and_near(ways)):
        rivals[word] |= {way}.difference(ways[word])
    about = (
        "Words, and the sounds of others that are easily taken for them: lawn and line for loan, or sport for support."
    )
    return _derived_text(about, [f"{word} {','.join(sorted(own))}" for word, own in sorted(rivals.items()) if own])


def spines_text() -> str:
    words, found = list(filter(str.isalpha, pronunciations())), defaultdict(list)
    for word, spine in zip(words, spoken_spines(words), strict=True):
        if is_telling(word, spine):
            found[spine.decode()].append(word)
    about = "The words that a native spelling may have borrowed, by their consonants as variants/english.txt has them."
    return _derived_text(about, [f"{spine} {','.join(own)}" for spine, own in sorted(found.items())])


def _derived_text(about: str, lines: list[str]) -> str:
    credit = "Written by tools/derive_english.py from english-sounds.txt, which has the key and the licence."
    return "\n".join([f"# {about}", f"# {credit}", "", *lines, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER", nargs="?")
    if folder := parser.parse_args().folder:
        dictionary, licence = ((folder / name).read_text(encoding="utf-8") for name in ("cmudict.dict", "LICENSE"))
        SOUNDS_TABLE.write_text(table_text(dictionary, licence), encoding="utf-8", newline="\n")
    RIVALS_TABLE.write_text(rivals_text(), encoding="utf-8", newline="\n")
    SPINES_TABLE.write_text(spines_text(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
