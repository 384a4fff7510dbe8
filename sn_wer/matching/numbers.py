"""Links between digits, signs or abbreviations, and the words that are said for them."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice, product

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.number_names import Meaning, Part, Role
from sn_wer.languages.registry import Language
from sn_wer.matching.compiled import Flags, Ints
from sn_wer.matching.grid import Grid, Link, Rows
from sn_wer.matching.labelled_spans import Labelled, linked_spans
from sn_wer.matching.number_values import Amount, amounts
from sn_wer.matching.number_words import NumberWords, Related
from sn_wer.matching.vocabulary import Feature, Vocabulary
from sn_wer.text.words import split_edges

MOST_WORDS_IN_A_NUMBER = 20

_MOST_READINGS = 32
_HAS_DIGIT, _IS_PLAIN_DIGITS = re.compile(r"\d").search, re.compile("[1-9][0-9]*").fullmatch
# The columns of a word.
_MEANINGS = 0  # their place in a list, or 0
_SAID_IN_PLAIN_DIGITS, _SAID_OTHERWISE = 1, 2  # a bit for each thing that it says by itself
_LEADS_TO, _COMES_AFTER = 3, 4  # bits that two neighbours share if they may be in one number

_ANY_NUMBER = 1
_NEVER_FIRST = frozenset({Role.ENDING, Role.AND, Role.TEEN, Role.SECOND_HALF})


def _joint(part: Part, half: Role) -> int:
    if part.role == half:
        return 2 << hash(part.name) % 62
    return _ANY_NUMBER * (part.role not in (Role.WORD, Role.SHORT, Role.FIRST_HALF, Role.SECOND_HALF))


def _joints(meanings: list[Meaning]) -> tuple[int, int]:
    leads_to = {_joint(meaning[-1], Role.FIRST_HALF) for meaning in meanings if meaning[-1].role != Role.ENDING}
    return sum(leads_to), sum({_joint(meaning[0], Role.SECOND_HALF) for meaning in meanings})


class NumberLinks:
    def __init__(self, language: Language, vocabulary: Vocabulary, related: Related) -> None:
        self._words = NumberWords(language, related)
        self._is_written = Feature(vocabulary, self._are_written)
        self._sayings = Feature(vocabulary, self._read, _COMES_AFTER + 1)
        self._meanings: list[list[Meaning]] = [[]]
        self._amounts = Memo(self._amounts_of)
        self._labels = Memo(self._labels_of)

    def spans(self, grid: Grid, sides: tuple[Rows, Rows], rows: Flags) -> Ints:
        written = [rows & (side.sums(self._is_written[side.words]) > 0) for side in sides]
        rows = written[0] | written[1]
        if rows.any():
            sayings = [self._sayings[side.words * side.spread(rows)] for side in sides]
            meanings = [side._replace(words=said[:, _MEANINGS]) for side, said in zip(sides, sayings, strict=True)]
            in_runs = [
                side.sums(said[:, _COMES_AFTER] & np.roll(said[:, _LEADS_TO], 1) != 0) > 0
                for side, said in zip(sides, sayings, strict=True)
            ]
            (digits, others), (other_digits, other_others) = (
                np.bitwise_or.reduceat(said[:, _SAID_IN_PLAIN_DIGITS:_LEADS_TO], side.starts).T
                for side, said in zip(sides, sayings, strict=True)
            )
            # Plain digits on both sides link only if they are equal, which is no business of this rung.
            rows = (others & (other_digits | other_others) | digits & other_others) != 0
            rows |= (in_runs[0] | in_runs[1]) & (
                meanings[0].sums(meanings[0].words) * meanings[1].sums(meanings[1].words) > 0
            )
            sides = meanings[0], meanings[1]
        return linked_spans(grid, sides, rows, self._label, lambda *_: Link.NUMBER)

    def _are_written(self, words: list[str]) -> list[bool]:
        signs = self._words.signs
        return [bool(_HAS_DIGIT(word)) or word in signs or split_edges(word)[0] in signs for word in words]

    def _read(self, words: list[str]) -> Ints:
        columns = np.zeros((len(words), _COMES_AFTER + 1), np.int64)
        for row, (word, meanings) in enumerate(zip(words, self._words.meanings(words), strict=True)):
            if meanings:
                columns[row, _MEANINGS] = len(self._meanings)
                self._meanings.append(meanings)
                columns[row, _LEADS_TO:] = _joints(meanings)
                bits = sum({1 << hash(amount.said) % 63 for meaning in meanings for amount in amounts(meaning)})
                columns[row, _SAID_IN_PLAIN_DIGITS if _IS_PLAIN_DIGITS(word) else _SAID_OTHERWISE] = bits
        return columns

    def _label(self, words: list[int]) -> Iterator[Labelled]:
        first = 0
        for is_number, group in groupby(words, bool):
            run = tuple(group)
            if is_number:
                yield from (Labelled(first + start, *rest) for start, *rest in self._labels[run])
            first += len(run)

    def _labels_of(self, run: tuple[int, ...]) -> list[Labelled]:
        labels = []
        for start in range(len(run)):
            if all(meaning[0].role in _NEVER_FIRST for meaning in self._meanings[run[start]]):
                continue
            for stop in range(start + 1, min(start + MOST_WORDS_IN_A_NUMBER, len(run)) + 1):
                own, partners = self._amounts[run[start:stop]]
                if own:
                    labels.append(Labelled(start, stop - start, own, partners))
        return labels

    def _amounts_of(self, words: tuple[int, ...]) -> tuple[set[Amount], set[Amount]]:
        readings = islice(product(*map(self._meanings.__getitem__, words)), _MOST_READINGS)
        own = {amount for reading in readings for amount in amounts(tuple(chain.from_iterable(reading)))}
        return own, {partner for amount in own for partner in amount.partners()}
