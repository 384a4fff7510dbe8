"""Links between digits, signs or abbreviations, and the words that are said for them."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice, product

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.number_names import Meaning
from sn_wer.languages.registry import Language
from sn_wer.matching.compiled import Flags, Ints
from sn_wer.matching.grid import Grid, Link, Rows
from sn_wer.matching.labelled_spans import Labelled, linked_spans
from sn_wer.matching.number_values import Amount, amounts
from sn_wer.matching.number_words import NumberWords
from sn_wer.matching.vocabulary import Feature, Vocabulary
from sn_wer.text.words import split_edges

MOST_WORDS_IN_A_NUMBER = 20

_MOST_READINGS = 32
_NO_NUMBER, _PLAIN_DIGITS, _OTHER_NUMBER = range(3)
_HAS_DIGIT, _IS_PLAIN_DIGITS = re.compile(r"\d").search, re.compile("[1-9][0-9]*").fullmatch


class NumberLinks:
    def __init__(
        self,
        language: Language,
        vocabulary: Vocabulary,
        related: Callable[[list[str], list[str]], list[tuple[str, str]]],
    ) -> None:
        self._vocabulary = vocabulary
        self._words = NumberWords(language, related)
        self._is_written = Feature(vocabulary, self._are_written)
        self._kinds = Feature(vocabulary, self._read)
        self._meanings: dict[int, list[Meaning]] = {}
        self._amounts = Memo(self._amounts_of)

    def spans(self, grid: Grid, sides: tuple[Rows, Rows], rows: Flags) -> Ints:
        written = [rows & (side.sums(self._is_written[side.words]) > 0) for side in sides]
        rows = written[0] | written[1]
        if rows.any():
            # Plain digits on both sides link only if they are equal, which is no business of this rung.
            kinds = [self._kinds[side.words * side.spread(rows)] for side in sides]
            telling = [
                side.sums((found == _OTHER_NUMBER) | (found * np.roll(found, 1) > 0)) > 0
                for side, found in zip(sides, kinds, strict=True)
            ]
            rows = written[0] & telling[1] | written[1] & telling[0]
        return linked_spans(grid, sides, rows, self._label, lambda *_: Link.NUMBER)

    def _are_written(self, words: list[str]) -> list[bool]:
        signs = self._words.signs
        return [bool(_HAS_DIGIT(word)) or word in signs or split_edges(word)[0] in signs for word in words]

    def _read(self, words: list[str]) -> list[int]:
        found = self._words.meanings(words)
        self._meanings |= {self._vocabulary[word]: own for word, own in zip(words, found, strict=True) if own}
        return [
            _PLAIN_DIGITS if _IS_PLAIN_DIGITS(word) else _OTHER_NUMBER if own else _NO_NUMBER
            for word, own in zip(words, found, strict=True)
        ]

    def _label(self, words: list[int]) -> Iterator[Labelled]:
        first = 0
        for is_number, group in groupby(words, self._meanings.__contains__):
            run = tuple(group)
            for start in range(len(run) * is_number):
                for stop in range(start + 1, min(start + MOST_WORDS_IN_A_NUMBER, len(run)) + 1):
                    own, partners = self._amounts[run[start:stop]]
                    if own:
                        yield Labelled(first + start, stop - start, own, partners)
            first += len(run)

    def _amounts_of(self, words: tuple[int, ...]) -> tuple[set[Amount], set[Amount]]:
        readings = islice(product(*map(self._meanings.__getitem__, words)), _MOST_READINGS)
        own = {amount for reading in readings for amount in amounts(tuple(chain.from_iterable(reading)))}
        return own, {partner for amount in own for partner in amount.partners()}
