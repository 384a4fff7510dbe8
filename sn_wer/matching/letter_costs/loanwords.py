"""What English says of two native spellings: that they are one borrowed word, or that they are two."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import CONSONANTS, VIRAMA, from_common, to_common
from sn_wer.languages.english import is_english, is_everyday_word, is_surely_a_word, pronunciations
from sn_wer.languages.readings import as_a_loan
from sn_wer.languages.registry import Language
from sn_wer.languages.spines import english_spines, english_words
from sn_wer.matching.arrays.integers import Ints, ints, lengths_of, starts_of
from sn_wer.matching.arrays.vocabulary import Vocabulary
from sn_wer.matching.letter_costs.costs import ALLOWANCE, exact_table
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import Route
from sn_wer.text.writing_systems import ARABIC

WordPair = tuple[str, str]

_FEWEST_SOUNDS, _MORE_IN_A_NAME = 5, 2
"""A shorter word is too often some English word by chance. A stem needs one more, and so does Arabic script."""
_FEWEST_CONSONANTS = 2
_GOOD_FIT = 50
"""One of the two spellings costs no more than this, and the other no more than the allowance."""
_LEEWAY_A_SOUND, _MOST_LEEWAY = 30, 60
"""From the second sound past the fewest, each lets both cost so much more."""
_EXACT_FIT, _MARGIN = 25, 30
"""A word belongs to one spelling alone if that costs no more than the first, and the other this much more."""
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


def _weight(word: str) -> int:
    """How many sounds of an English word count as evidence."""
    is_a_name = not (is_everyday_word(word) or (word.endswith("y") and is_english(word[:-1] + "ies")))
    return len(pronunciations()[word].partition(",")[0]) - _MORE_IN_A_NAME * is_a_name


def _suits_both(word: str, costs: list[int], fewest_sounds: int) -> bool:
    spare = _weight(word) - fewest_sounds
    leeway = min(max(spare - 1, 0) * _LEEWAY_A_SOUND, _MOST_LEEWAY)
    return spare >= 0 and min(costs) <= _GOOD_FIT + leeway and max(costs) <= ALLOWANCE + leeway


class Loanwords:
    def __init__(self, language: Language) -> None:
        self._script, self._vocabulary = language.script, Vocabulary()
        self._matcher = Matcher(
            Route(language.script, (exact_table(language),), as_a_loan), self._vocabulary, ALLOWANCE + _MOST_LEEWAY
        )
        self._english = Memo[bytes, Ints](lambda spine: self._vocabulary.numbers(english_words(spine)))

    def origins(self, pairs: list[WordPair]) -> list[Origins | None]:
        """None where no English word suits both spellings. The longest stem that one suits decides."""
        stems = [own for place, pair in enumerate(pairs) for own in self._stems(place, *pair)]
        spines = english_spines([own.one for own in stems])
        # Too many English words have fewer consonants for them to tell anything.
        usable = [len(spine) >= _FEWEST_CONSONANTS + own.has_ending for own, spine in zip(stems, spines, strict=True)]
        if not (stems := list(compress(stems, usable))):
            return [None] * len(pairs)
        sides = [own.one for own in stems], [own.other for own in stems]
        english = list(map(self._english.__getitem__, compress(spines, usable)))
        counts, words = lengths_of(english), np.concatenate(english)
        costs = ints([self._costs(self._vocabulary.numbers(side).repeat(counts), words) for side in sides])
        near = (costs.min(axis=0) <= _GOOD_FIT + _MOST_LEEWAY).nonzero()[0]
        fits: dict[int, dict[str, list[int]]] = {}
        owners = (starts_of(counts).searchsorted(near, "right") - 1).tolist()
        for owner, word, own in zip(owners, self._vocabulary.spell(words[near]), costs.T[near].tolist(), strict=True):
            fits.setdefault(owner, {})[word] = own
        found: list[Origins | None] = [None] * len(pairs)
        for owner, own_fits in fits.items():
            place, fewest = stems[owner].place, _FEWEST_SOUNDS + stems[owner].has_ending + (self._script == ARABIC)
            found[place] = found[place] or _origins_among(own_fits, fewest)
        return found

    def _costs(self, natives: Ints, english: Ints) -> Ints:
        prepared = self._matcher.prepared(natives, english)
        return self._matcher.cheapest_ways(prepared, np.column_stack((natives, english))).totals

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


def _origins_among(costs: dict[str, list[int]], fewest_sounds: int) -> Origins | None:
    """Two words, if each spelling has one that suits it clearly better than the other. Or else one that suits both."""
    exact = {word: own for word, own in costs.items() if min(own) <= _EXACT_FIT and is_surely_a_word(word)}
    ones = [word for word, (one, other) in exact.items() if other - one >= _MARGIN]
    others = [word for word, (one, other) in exact.items() if one - other >= _MARGIN]
    if ones and others:
        return Origins(min(ones), min(others))
    shared = [word for word, own in costs.items() if _suits_both(word, own, fewest_sounds)]
    best = min(shared, key=lambda word: (sum(costs[word]), not is_everyday_word(word), word), default=None)
    return Origins(best, best) if best else None
