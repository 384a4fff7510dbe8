"""Put two systems that write differently on level ground.

Script moves a score in two ways. A wrong word passes where its script cannot show the difference, and a right word
fails where the tables refuse its spelling. Either way the word sounds much like the reference. So such near misses are
set aside in both systems, by a measure of sound that is the same in every script and owes nothing to the tables' costs.

Spacing and the form of numbers move a score where no link can show what was said: two wrong words are one error once
they are joined. The links that a system does have show its habits, and so how many such errors it may have.
"""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from sn_wer.analysis.mistakes import Errors, Mistakes
from sn_wer.languages.rough_sounds import NASAL, skeletons
from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.arrays.vocabulary import END

_CONSONANTS_PER_EDIT = 3

# What is left once near misses are set aside. benchmarks/verdicts.py shows how much of this margin twins use.
_MARGIN_A_WORD = 0.01  # right spellings that sound too unlike: abbreviations, loanwords, slips
_MARGIN_A_NEAR_MISS = 0.05  # wrong words that are just near enough in one script, and not in the other
_MARGIN_A_SURPLUS_MISS = 0.1  # where many near spellings are refused, so are some far ones

# For each word that one system loses or gains in links and the other does not, laid out as in `Mistakes.regrouped`.
_MARGINS_AMONG_ERRORS = np.array(((0.25, 0.85), (0.1, 0.1)))  # times the errors for each right word
_MARGINS_AMONG_RIGHT_WORDS = np.array(((0.01, 0.04), (0, 0)))  # joins and splits that the tables refuse

_UNSHARED_SPELLINGS = 0.15
"""Two systems in one foreign script are level unless they spell more than this share of words in their own ways."""
_FEWEST_USES = 3
_RARE_SPELLING = 0.1


class _Habit(NamedTuple):
    uses: int
    spellings: set[str]
    usual: set[str]
    """The one of them that is written most of the time, if there is one."""


Habits = dict[str, _Habit]
"""For each common reference word, the ways in which a system often writes it."""


class Levelled(NamedTuple):
    shift: Ints
    """For each row, the errors that the second system is spared, or if negative, that the first is."""
    margins: tuple[float, float]
    """For each system, how many more errors script may still have cost it."""


class Writing:
    """How one system writes. `order` puts its rows in the order of the comparison, and may leave some out."""

    def __init__(self, mistakes: Mistakes, order: Ints) -> None:
        self._mistakes, self._order = mistakes, order
        by_script = {script: counts[order] for script, counts in mistakes.words_by_script(order.max() + 1).items()}
        self.words = sum(by_script.values(), np.zeros(len(order), np.int64))
        self.foreign_words = self.words - by_script.get(0, 0)
        self.shares = {script: counts / np.maximum(self.words, 1) for script, counts in by_script.items()}
        self._habits: dict[int, Habits] = {}
        self.regrouped = mistakes.regrouped(order)

    def habits(self, script: int) -> Habits:
        if script not in self._habits:
            words, written, times = self._mistakes.spellings(script)
            totals, spelled = np.bincount(words, times)[words], self._mistakes.vocabulary.words
            habits: dict[str, Counter[str]] = defaultdict(Counter)
            for place in ((totals >= _FEWEST_USES) & (times >= _RARE_SPELLING * totals)).nonzero()[0].tolist():
                habits[spelled[words[place]]][spelled[written[place]]] = int(times[place])
            self._habits[script] = {
                word: _Habit(own.total(), set(own), {text for text in own if 2 * own[text] > own.total()})
                for word, own in habits.items()
            }
        return self._habits[script]

    @cached_property
    def near_misses(self) -> Ints:
        errors = self._mistakes.errors()
        near = _are_near(errors, skeletons(self._mistakes.vocabulary.words))
        return np.bincount(errors.row[near], minlength=self._order.max() + 1)[self._order]


def levelled(one: Writing, other: Writing) -> Levelled | None:
    """None for systems that write alike."""
    shared = np.zeros(len(one.words))
    for script in one.shares.keys() & other.shares.keys():
        if not script or _spell_alike(one.habits(script), other.habits(script)):
            shared += np.minimum(one.shares[script], other.shares[script])
    apart = (1 - shared) * (np.minimum(one.words, other.words) > 0)
    words = np.rint(apart * np.maximum(one.words, other.words)).astype(np.int64)
    if not words.any():
        return None
    # Script can change no more errors in a row than it has words that the two write differently.
    shift = np.clip(other.near_misses - one.near_misses, -words, words)
    either_way = _MARGIN_A_NEAR_MISS * (apart @ (one.near_misses + other.near_misses)) / 2

    def margin(loser: Writing) -> float:
        """Only a foreign word's spelling can be refused."""
        refusable = np.minimum(words, loser.foreign_words).sum() / words.sum()
        return float(
            either_way + refusable * (_MARGIN_A_WORD * words.sum() + _MARGIN_A_SURPLUS_MISS * abs(shift.sum()))
        )

    return Levelled(shift, (margin(one), margin(other)))


def regrouping_margin(behind: Writing, ahead: Writing, errors: int, right_words: int) -> float:
    """How many errors spacing and the form of numbers may have cost the system that is behind, given its counts."""
    apart = abs(behind.regrouped - ahead.regrouped)
    shares = np.minimum(apart / max(right_words, 1), 1)
    # Splitting wrong words costs only the system that does it, and a near miss that is split is still one error.
    splits_more = behind.regrouped[0, 1] > ahead.regrouped[0, 1]
    shares[0, 1] *= 1 - behind.near_misses.sum() / max(errors, 1) if splits_more else 0
    return float((shares * errors * _MARGINS_AMONG_ERRORS + apart * _MARGINS_AMONG_RIGHT_WORDS).sum())


def _spell_alike(one: Habits, other: Habits) -> bool:
    """A word is spelled apart if one system's usual spelling of it is rare in the other, as in ISO 15919."""
    apart = total = 0
    for word in one.keys() & other.keys():
        own, others = one[word], other[word]
        total += (uses := min(own.uses, others.uses))
        apart += uses * (not (own.usual <= others.spellings and others.usual <= own.spellings))
    return apart <= _UNSHARED_SPELLINGS * total


def _are_near(errors: Errors, by_word: list[str]) -> Flags:
    """A wrong word that sounds like the reference's, and with it a lost or added word that completes the sound."""
    table = np.array(by_word, object)
    sides = table[errors.reference], table[errors.prediction]
    is_wrong_word = (errors.reference != END) & (errors.prediction != END)
    wrong, near = is_wrong_word.nonzero()[0], np.zeros(len(is_wrong_word), np.bool_)
    distances = np.zeros(len(near), np.int64)
    distances[wrong], near[wrong] = _compared(sides[0][wrong], sides[1][wrong])
    seconds = (errors.follows_another.astype(np.bool_) & (is_wrong_word != np.roll(is_wrong_word, 1))).nonzero()[0]
    joined_distances, joined_near = _compared(*(side[seconds - 1] + side[seconds] for side in sides))
    seconds = seconds[joined_near & (joined_distances < distances[seconds - 1] + distances[seconds])]
    near[seconds - 1] = near[seconds] = True
    return near


def _compared(one: NDArray[np.object_], other: NDArray[np.object_]) -> tuple[Ints, Flags]:
    """The distance between skeletons, and whether they are near. Scripts differ most on whether a nasal is written."""
    distances = cpdist(one, other, scorer=Levenshtein.distance, dtype=np.int64)
    near = [
        distance * _CONSONANTS_PER_EDIT <= max(len(own), len(others))
        or own.replace(NASAL, "") == others.replace(NASAL, "")
        for distance, own, others in zip(distances.tolist(), one, other, strict=True)
    ]
    return np.asarray(distances), np.array(near, np.bool_)
