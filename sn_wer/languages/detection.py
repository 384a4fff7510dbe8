"""Tell each row's language from all the rows together, by script, letters and common words.

A row votes for a language. A language is in the file if it leads its script's vote, or if enough rows are clearly in
it. Each row then gets the language that it voted for if that is in the file, and else its script's leader.
"""

import re
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from sn_wer.caching import Memo
from sn_wer.languages.registry import ENGLISH, LANGUAGES, USUAL_LANGUAGE, Language, fact, other_language
from sn_wer.text.markup import may_hold_markup, without_markup
from sn_wer.text.words import LONGEST_WORD, split_edges
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN, MIXED, script_of, script_runs

_CLEAR_LEAD = 2
_LEAST_SHARE, _WEIGHT_OF_A_CLEAR_ROW = 0.02, 10
_LEAST_SHARE_OF_A_SCRIPT, _ROWS_THAT_SHOW_A_SCRIPT = 0.005, 10
_LEAST_SHARE_BY_PREDICTIONS = 0.25  # a model's choice of script says little, where the references are romanized

Sign = str | tuple[str, Language]
"""A script that a word is in, or a script and a language that it is typical of."""

# A text's signs are counted in one integer, with a field for each, so that its words' counts add up in one `sum`.
_FIELD_BITS = 24
_fields: list[Sign] = []
_fields_lock = threading.Lock()


class Clue(NamedTuple):
    """What one row says. Rows that say the same get the same language."""

    script: str
    vote: Language | None
    is_clear: bool = False
    from_prediction: bool = False
    is_given: bool = False


@cache
def _common_words() -> dict[str, list[Language]]:
    words = defaultdict(list)
    for code, language in LANGUAGES.items():
        for word in fact(code, "common"):
            words[word].append(language)
    return dict(words)


@cache
def _own_letters(script: str) -> list[tuple[Language, re.Pattern[str]]]:
    listed = ((language, fact(code, "own-letters")) for code, language in LANGUAGES.items())
    return [(language, re.compile("|".join(own))) for language, own in listed if own and language.script == script]


@cache
def _one(sign: Sign) -> int:
    with _fields_lock:
        _fields.append(sign)
        return 1 << _FIELD_BITS * (len(_fields) - 1)


def _count_signs(token: str) -> int:
    word = unicodedata.normalize("NFC", split_edges(token[:LONGEST_WORD])[0]).casefold()
    scripts = [script_of[run] for run in script_runs(word)] if script_of[word] == MIXED else [script_of[word]]
    if not (script := scripts[0]):
        return 0
    marked = [language for language, own in _own_letters(script) if own.search(word)]
    return sum(map(_one, [*scripts, *((script, language) for language in (*_common_words().get(word, ()), *marked))]))


_signs = Memo(_count_signs)


def _vote_of(text: str) -> Clue:
    speech = without_markup(text)[0] if may_hold_markup(text) else text
    return _votes[sum(map(_signs.__getitem__, speech.split()))]


def _vote(counts: int) -> Clue:
    tally: Counter[Sign] = Counter()
    for index, sign in enumerate(_fields):
        tally[sign] += counts >> _FIELD_BITS * index & (1 << _FIELD_BITS) - 1
    # Latin only if there is no other script, since English words are at home in every language.
    scripts = [(sign != LATIN, count, sign) for sign, count in tally.items() if isinstance(sign, str) and count]
    script = max(scripts)[2] if scripts else ""
    votes = [(count, sign[1]) for sign, count in tally.items() if isinstance(sign, tuple) and sign[0] == script]
    (most, first), (second, _), *_ = sorted([*votes, (0, ENGLISH), (0, ENGLISH)], key=lambda vote: -vote[0])
    return Clue(script, first if most > second else None, most >= max(_CLEAR_LEAD, 3 * second))


_votes = Memo(_vote)


def _clue(references: Sequence[str], prediction: str) -> Clue:
    clue = _vote_of(" ".join(references))
    if clue.script == ARABIC and not clue.vote and _vote_of(prediction).script in BRAHMIC_BLOCKS:
        return Clue(ARABIC, LANGUAGES["ur"])
    if clue.script in (LATIN, "") and not (clue.vote is ENGLISH and clue.is_clear):
        said = _vote_of(prediction)
        return said._replace(from_prediction=True) if said.script in USUAL_LANGUAGE else clue
    return clue


class Detector:
    def __init__(self) -> None:
        self._clues: Counter[Clue] = Counter()
        self.has_doubts = False

    def read(self, rows: Iterable[tuple[str, Sequence[str], Language | None]]) -> list[Clue]:
        """Take in each row's prediction, references and language, if that is given."""
        clues = [_given(language) if language else _clue(references, said) for said, references, language in rows]
        self._clues.update(clues)
        self.has_doubts = not all(clue.is_given for clue in self._clues)
        return clues

    def decide(self) -> Callable[[Clue], Language]:
        """Judge by every row so far."""
        if not self.has_doubts:
            return {clue: clue.vote or ENGLISH for clue in self._clues}.__getitem__
        by_script: dict[str, Counter[Clue]] = defaultdict(Counter)
        for clue, rows in self._clues.items():
            by_script[clue.script][clue] = rows
        latin, blank = by_script.pop(LATIN, Counter()), by_script.pop("", Counter())
        scripts = sorted(script for script, clues in by_script.items() if self._is_in_the_file(clues))
        largest = max(scripts, key=lambda script: by_script[script].total(), default=LATIN)
        leaders = {script: _leader(by_script[script], script) for script in scripts}
        main = leaders.get(largest) or _leader(latin, LATIN)
        present = {main, *leaders.values(), *self._clearly_spoken(latin, self._clues.total() - blank.total())}
        for script in scripts:
            present.update(self._clearly_spoken(by_script[script], by_script[script].total()))
        leaders[LATIN] = _leader(latin, LATIN) if _leader(latin, LATIN) in present else main

        def language_of(clue: Clue) -> Language:
            return (
                clue.vote if clue.vote and (clue.is_given or clue.vote in present) else leaders.get(clue.script, main)
            )

        return {clue: language_of(clue) for clue in self._clues}.__getitem__

    def _is_in_the_file(self, clues: Counter[Clue]) -> bool:
        enough = min(_ROWS_THAT_SHOW_A_SCRIPT, _LEAST_SHARE_OF_A_SCRIPT * self._clues.total())
        if sum(rows for clue, rows in clues.items() if not clue.from_prediction) > enough:
            return True
        telling: Counter[str] = Counter()
        for clue, rows in self._clues.items():
            telling[clue.script] += rows * (clue.script not in (LATIN, "") or (clue.is_clear and clue.vote is ENGLISH))
        most = max(telling.values())
        return (
            clues.total() >= min(most, max(_LEAST_SHARE_BY_PREDICTIONS * most, _ROWS_THAT_SHOW_A_SCRIPT // 3)) > enough
        )

    @staticmethod
    def _clearly_spoken(clues: Counter[Clue], rows_in_all: int) -> list[Language]:
        weights: Counter[Language] = Counter()
        for clue, rows in clues.items():
            if clue.vote:
                weights[clue.vote] += rows * (_WEIGHT_OF_A_CLEAR_ROW if clue.is_clear else 1)
        enough = _WEIGHT_OF_A_CLEAR_ROW * max(_LEAST_SHARE * rows_in_all, 1)
        return [language for language, weight in weights.items() if weight >= enough]


@cache
def _given(language: Language) -> Clue:
    return Clue(language.script, language, is_clear=True, is_given=True)


def _leader(clues: Counter[Clue], script: str) -> Language:
    usual = ENGLISH if script == LATIN else USUAL_LANGUAGE.get(script) or other_language(script)
    votes = Counter({usual: 0})
    for clue, rows in clues.items():
        if clue.vote:
            votes[clue.vote] += rows
    return max(votes, key=lambda language: (votes[language], language is usual, language.code))


def detect_language(reference: str, prediction: str) -> Language:
    """Of one row by itself."""
    detector = Detector()
    (clue,) = detector.read([(prediction, [reference], None)])
    return detector.decide()(clue)
