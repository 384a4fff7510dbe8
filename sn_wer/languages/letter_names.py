"""The names of Latin letters in a native script, which alone tell M from N in ಬಿಎಸ್ಎನ್ಎಲ್, or A from E in ए."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import chain, product, starmap
from string import ascii_lowercase, digits

from rapidfuzz.distance import Indel

from sn_wer.languages.registry import Language, tables_language
from sn_wer.languages.table_files import facts
from sn_wer.text.writing_systems import script_of

LONGEST_ACRONYM = 8
_MOST_WAYS = 32  # a word with more tells little, and could have thousands
_CONSONANTS = re.compile("[b-df-hj-np-tv-z]").findall
_ENDINGS = ("ke", "yu")  # that are also the names of letters, as in rbike for আরবিআইকে


@cache
def _letters_by_name(script: str, language: Language) -> dict[str, list[str]]:
    owner, letters = tables_language(script, language), defaultdict(list)
    if owner and (items := list(chain.from_iterable(facts(f"languages/{owner.code}", "letter-names")))):
        for letter, names in zip(ascii_lowercase, items, strict=True):
            for name in names.split("/"):
                letters[name].append(letter)
        letters |= {digit: [digit] for digit in digits}  # as in a code
    return dict(letters)


@cache
def _is_a_run(script: str, language: Language) -> Callable[[str], object]:
    names = "|".join(name for name in _letters_by_name(script, language) if name not in digits)
    return re.compile(f"[0-9]{{0,12}}(?:(?:{names})[0-9]{{0,12}}){{1,{LONGEST_ACRONYM}}}").fullmatch


def runs_among(words: list[str], language: Language) -> set[str]:
    """Those that are the names of letters, end to end, with any digits among them."""
    scripts = [script for script in {*map(script_of.__getitem__, words)} if _letters_by_name(script, language)]
    return {word for script in scripts for word in filter(_is_a_run(script, language), words)}


def letters_named(word: str, language: Language) -> set[str]:
    """Each way to read a word as such a run. Tamil's டிபி has four, and most words have none."""
    names = _letters_by_name(script := script_of[word], language)
    return _ways(word, names) if names and _is_a_run(script, language)(word) else set()


def _ways(run: str, names: dict[str, list[str]]) -> set[str]:
    heads = [head for head in names if run.startswith(head)]
    found = {one + way for head in heads for way in _ways(run[len(head) :], names) for one in names[head]}
    return {""} if not run else found if len(found) <= _MOST_WAYS else set()


def may_name(word: str, letter: str, language: Language) -> bool:
    """For a word that links to a letter. ए is spelled e, but among letters it is A."""
    return letter in (letters_named(word, language) or {letter})


def are_other_letters(run: str, word: str, language: Language) -> bool:
    """Whether a word is other letters than the run names, and too short to spell their names, as oi does ওই."""
    if not (own := letters_named(run, language)) or (len(run) <= len(word) + 1 and not word.strip("eiou")):
        return False
    others = {word} if word.isascii() else letters_named(word, language)
    return own.isdisjoint(others) and any(starmap(_is_too_short, product(own, others)))


def may_be_cut(word: str, run: str, language: Language) -> bool:
    """Whether its pieces may link to the run's words one by one. UTI is not the u and ti of यू टी."""
    is_longer = word[:-1] in letters_named(run, language) and word[-2:] not in _ENDINGS
    return not (is_longer or are_other_letters(run, word, language))


def _is_too_short(letters: str, word: str) -> bool:
    """With one letter more, it may spell the name of one consonant, as pio does पीओ. But sbi is not एसबी."""
    has_one_more = len(word) == len(letters) + 1 and Indel.distance(letters, word) == 1 and word[-2:] not in _ENDINGS
    return len(word) <= len(letters) or (has_one_more and len(_CONSONANTS(letters)) > 1)
