"""What English says of two native spellings: that they are one borrowed word, or that they are two."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.borrowed import listed_loans
from sn_wer.languages.brahmic import CONSONANTS, VIRAMA, from_common, to_common
from sn_wer.languages.english import is_everyday_word, is_surely_a_word, pronunciations, words_of_class
from sn_wer.languages.readings import as_a_loan
from sn_wer.languages.registry import Language
from sn_wer.languages.spines import english_spines, english_words
from sn_wer.matching.arrays.integers import Ints, ints, lengths_of, starts_of
from sn_wer.matching.arrays.vocabulary import Vocabulary
from sn_wer.matching.letter_costs.costs import exact_table
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import Route
from sn_wer.matching.link import WordPair
from sn_wer.text.writing_systems import ARABIC

_FEWEST_SOUNDS = 6
"""A shorter word is too often English by chance. A stem needs one more, and so does a script that shows less."""
_SHOWING_LESS = (ARABIC, "Tamil")
_FEWEST_CONSONANTS = 2
_LEAST_ROOM, _ROOM_A_SOUND, _MOST_ROOM = 80, 35, 215
"""The most for the worse spelling's cost, and a quarter of what it costs to spell one as the other."""
_EXACT_FIT, _COMMON_FIT, _MARGIN = 25, 50, 30
"""A word belongs to one spelling alone if it fits it so well, and costs the other this much more."""
_LONGEST_ENDING = 12
_ARTICLES = ("", "ال", "وال", "بال", "فال", "لل")


class Origins(NamedTuple):
    """The English word that each spelling is."""

    one: str
    other: str


class _Stems(NamedTuple):
    place: int
    one: str
    other: str
    has_ending: bool


def _weight(word: str, *, is_listed: bool) -> int:
    """How many sounds of an English word count as evidence: one more if it is listed, and one less in a name."""
    sounds = len(pronunciations().get(word, word).partition(",")[0])
    return sounds + 1 if is_listed else sounds - (not is_everyday_word(word))


def _suits_both(word: str, costs: list[int], apart: int, fewest_sounds: int) -> bool:
    """A listed word has more room, and may be as short as it likes where it is a whole word that shows its sounds."""
    is_listed = word in listed_loans()
    spare = _weight(word, is_listed=is_listed) - fewest_sounds
    spare = max(spare, 0) if is_listed and fewest_sounds == _FEWEST_SOUNDS else spare
    return spare >= 0 and max(costs) + apart // 4 <= min(_LEAST_ROOM + (spare + is_listed) * _ROOM_A_SOUND, _MOST_ROOM)


def is_telling(word: str, spine: bytes) -> bool:
    """Of an English word that is not listed. Too many have fewer consonants, and a short surname never tells."""
    is_long = _weight(word, is_listed=False) >= _FEWEST_SOUNDS
    return len(spine) >= _FEWEST_CONSONANTS and (is_long or is_surely_a_word(word))


class Loanwords:
    def __init__(self, language: Language) -> None:
        self._script, self._vocabulary = language.script, Vocabulary()
        self._matcher = Matcher(
            Route(language.script, (exact_table(language),), as_a_loan), self._vocabulary, _MOST_ROOM
        )
        self._english = Memo[bytes, Ints](lambda spine: self._vocabulary.numbers(english_words(spine)))

    def origins(self, pairs: list[WordPair], apart: list[int]) -> list[Origins | None]:
        """None where no English word suits both spellings. The longest stem that one suits decides.

        `apart` is what it costs to spell one of each pair as the other.
        """
        stems = [own for place, pair in enumerate(pairs) for own in self._stems(place, *pair)]
        spines = english_spines([own.one for own in stems])
        usable = [len(spine) > _FEWEST_CONSONANTS * own.has_ending for own, spine in zip(stems, spines, strict=True)]
        if not (stems := list(compress(stems, usable))):
            return [None] * len(pairs)
        sides = [own.one for own in stems], [own.other for own in stems]
        english = list(map(self._english.__getitem__, compress(spines, usable)))
        counts, words = lengths_of(english), np.concatenate(english)
        costs = ints([self._matcher.costs(self._vocabulary.numbers(side).repeat(counts), words) for side in sides])
        near = (costs.min(axis=0) <= _MOST_ROOM).nonzero()[0]
        fits: dict[int, dict[str, list[int]]] = {}
        owners = (starts_of(counts).searchsorted(near, "right") - 1).tolist()
        for owner, word, own in zip(owners, self._vocabulary.spell(words[near]), costs.T[near].tolist(), strict=True):
            fits.setdefault(owner, {})[word] = own
        found: list[Origins | None] = [None] * len(pairs)
        for owner, own_fits in fits.items():
            place, *_, has_ending = stems[owner]
            fewest = _FEWEST_SOUNDS + has_ending + (self._script in _SHOWING_LESS)
            found[place] = found[place] or _origins_among(own_fits, apart[place], fewest)
        return found

    def _stems(self, place: int, one: str, other: str) -> list[_Stems]:
        """The two words, and then without more and more of what they share at the end; and without an article."""
        longest = min(len(one), len(other), _LONGEST_ENDING)
        return [
            _Stems(place, self._stem(one[len(article) :], size), self._stem(other[len(article) :], size), size > 0)
            for size in range(longest + 1)
            if not size or one[-size:] == other[-size:]
            for article in _ARTICLES
            if one.startswith(article) and other.startswith(article)
        ]

    def _stem(self, word: str, ending: int) -> str:
        """An ending's first vowel is written on the stem's last consonant."""
        stem = word[: -ending or None]
        return stem + from_common(VIRAMA, self._script) if ending and to_common(stem[-1:]) in CONSONANTS else stem


def _fits_well(word: str, cost: int) -> bool:
    return cost <= _COMMON_FIT if word in words_of_class("COMMON") else cost <= _EXACT_FIT and is_surely_a_word(word)


def _origins_among(costs: dict[str, list[int]], apart: int, fewest_sounds: int) -> Origins | None:
    """Two words, if each spelling has one that suits it clearly better than the other. Or else one that suits both."""
    exact = {word: own for word, own in costs.items() if _fits_well(word, min(own))}
    ones = [word for word, (one, other) in exact.items() if other - one >= _MARGIN]
    others = [word for word, (one, other) in exact.items() if one - other >= _MARGIN]
    if ones and others:
        return Origins(min(ones), min(others))
    shared = [word for word, own in costs.items() if _suits_both(word, own, apart, fewest_sounds)]
    best = min(shared, key=lambda word: (sum(costs[word]), not is_everyday_word(word), word), default=None)
    return Origins(best, best) if best else None
