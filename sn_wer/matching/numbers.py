"""Links between digits, signs or abbreviations, and the words that are said for them."""

from collections.abc import Hashable
from itertools import islice, product

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.number_names import Meaning, Part, Role
from sn_wer.languages.registry import Language
from sn_wer.matching.compiled import Flags, Ints, ranges
from sn_wer.matching.grid import Grid, Link, Rows, spans_of
from sn_wer.matching.labelled_spans import Labelled, Runs, SpanLabels
from sn_wer.matching.number_values import amounts
from sn_wer.matching.number_words import HAS_DIGIT, Comparer, NumberWords
from sn_wer.matching.vocabulary import Feature, Vocabulary
from sn_wer.text.words import cores_of

MOST_WORDS_IN_A_NUMBER = 20

_MOST_READINGS = 32
# The columns of a word.
_MEANINGS = 0  # their place in a list, or 0
_LEADS_TO, _COMES_AFTER = 1, 2  # bits that two neighbours share if they may be in one number

# Words against other words are another matter: सत्रह is not seventeen, nor प्रतिशत percent.
_IN_DIGITS, _BY_SIGN, _WRITTEN = 1, 2, 3
_PARTNER_FORMS = [[other for other in range(_WRITTEN + 1) if form | other == _WRITTEN] for form in range(_WRITTEN + 1)]

_ANY_NUMBER = 1
_NEVER_FIRST = frozenset({Role.ENDING, Role.AND, Role.TEEN, Role.SECOND_HALF})


def _joint(part: Part, half: Role) -> int:
    if part.role == half:
        return 2 << hash(part.name) % 62
    return _ANY_NUMBER * (part.role not in (Role.WORD, Role.SHORT, Role.FIRST_HALF, Role.SECOND_HALF))


def _joints(meanings: tuple[Meaning, ...]) -> tuple[int, int]:
    leads_to = {_joint(meaning[-1], Role.FIRST_HALF) for meaning in meanings if meaning[-1].role != Role.ENDING}
    return sum(leads_to), sum({_joint(meaning[0], Role.SECOND_HALF) for meaning in meanings})


class NumberLinks:
    def __init__(self, language: Language, vocabulary: Vocabulary, comparer: Comparer) -> None:
        self._words = NumberWords(language, comparer)
        self._is_written = Feature(vocabulary, self._are_written)
        self._sayings = Feature(vocabulary, self._read, _COMES_AFTER + 1)
        self._meanings: list[tuple[Meaning, ...]] = [()]
        self._columns = Memo(self._add_meanings)
        self._said: dict[Hashable, int] = {}
        self._amounts = Memo(self._amounts_of)
        self.labels = SpanLabels(self._labels_of)

    def spans(self, grid: Grid, sides: tuple[Rows, Rows], rows: Flags) -> Ints:
        is_written = self._is_written.table(sides[0].words, sides[1].words)
        written = np.zeros(len(rows), np.bool_)
        for side in sides:
            written[side.ends.searchsorted(is_written.take(side.words).nonzero()[0])] = True
        chosen = (rows & written).nonzero()[0]
        if not len(chosen):
            return spans_of([])
        places = [ranges(side.starts[chosen], side.lengths[chosen] + 1) for side in sides]
        words = [side.words[own] for side, own in zip(sides, places, strict=True)]
        self._sayings.table(*words)
        reference, prediction = map(self._runs, words, places)
        return self.labels.linked(grid, reference, prediction, Link.NUMBER)

    def _runs(self, words: Ints, places: Ints) -> Runs:
        """One run from each word on, so that a model's loop makes the same few runs again and again."""
        said = self._sayings[words]
        runs = Runs.of(said[:, _MEANINGS], said[:, _COMES_AFTER] & np.roll(said[:, _LEADS_TO], 1) != 0)
        starts = ranges(runs.starts, runs.lengths)
        lengths = np.minimum((runs.starts + runs.lengths).repeat(runs.lengths) - starts, MOST_WORDS_IN_A_NUMBER)
        return Runs(runs.words, starts, lengths, places[starts])

    def _are_written(self, words: list[str]) -> list[bool]:
        signs, cores = self._words.signs, cores_of(words)
        return [
            bool(HAS_DIGIT(word)) or word in signs or core in signs for word, core in zip(words, cores, strict=True)
        ]

    def _read(self, words: list[str]) -> Ints:
        columns, known = np.zeros((len(words), _COMES_AFTER + 1), np.int64), self._words.meanings(words)
        if rows := [row for row, word in enumerate(words) if word in known]:
            columns[rows] = [self._columns[tuple(known[words[row]])] for row in rows]
        return columns

    def _add_meanings(self, meanings: tuple[Meaning, ...]) -> tuple[int, int, int]:
        self._meanings.append(meanings)
        return len(self._meanings) - 1, *_joints(meanings)

    def _labels_of(self, run: tuple[int, ...]) -> list[Labelled]:
        """The spans that start the run."""
        if all(meaning[0].role in _NEVER_FIRST for meaning in self._meanings[run[0]]):
            return []
        spans = (Labelled(0, words, *self._amounts[run[:words]]) for words in range(1, len(run) + 1))
        return [span for span in spans if span.labels]

    def _amounts_of(self, words: tuple[int, ...]) -> tuple[set[int], set[int]]:
        """The labels of what they may say, and of its partners."""
        labels, partners = set(), set[int]()
        for reading in islice(product(*map(self._meanings.__getitem__, words)), _MOST_READINGS):
            for said, in_digits, by_sign in amounts(sum(reading, ())):
                first = self._said.setdefault(said, len(self._said)) * (_WRITTEN + 1)
                form = _IN_DIGITS * in_digits | _BY_SIGN * by_sign
                labels.add(first + form)
                partners.update([first + other for other in _PARTNER_FORMS[form]])
        return labels, partners
