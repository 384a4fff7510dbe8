"""Recall and precision of the words that matter most, by the same links as lexical WER."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.keyword_spotting import KeywordSpotter
from sn_wer.errors import InputError
from sn_wer.files.list_cells import list_in
from sn_wer.files.rows import Row
from sn_wer.matching.arrays.integers import Ints
from sn_wer.scoring.counting import ErrorCounter
from sn_wer.scoring.trace import Trace
from sn_wer.scoring.word_lists import WordSource, read_phrases

# A comma between digits groups them.
_SEPARATORS = re.compile(r"[;|\t\r\n،؛]|(?<!\d),|,(?!\d)")
_HAS_WORD = re.compile(r"[^\W_]").search


class KeywordCounts(NamedTuple):
    found: int = 0
    missed: int = 0
    false_alarms: int = 0

    @classmethod
    def total(cls, counts: Iterable[Sequence[int]]) -> Self:
        return cls(*map(sum, zip(*counts, strict=True)))

    @property
    def in_references(self) -> int:
        return self.found + self.missed

    @property
    def recall(self) -> float | None:
        return self.found / self.in_references if self.in_references else None

    @property
    def precision(self) -> float | None:
        return self.found / written if (written := self.found + self.false_alarms) else None

    def as_dict(self) -> dict[str, object]:
        return {"recall": self.recall, "precision": self.precision, **self._asdict()}


class Unsaid(NamedTuple):
    """A keyword from a row's own column that its reference does not hold, and so is no part of recall."""

    id: str
    """The row's, or else its number."""
    keyword: str


@dataclass(frozen=True)
class KeywordScores:
    by_keyword: dict[str, KeywordCounts]
    not_in_reference: list[Unsaid]
    mentions: NDArray[np.int32] = field(repr=False, compare=False)
    """For each keyword in each row: the row's place, and its counts."""

    def by_row(self, utterances: int) -> NDArray[np.int32]:
        counts = np.zeros((utterances, len(KeywordCounts._fields)), np.int32)
        np.add.at(counts, self.mentions[:, 0], self.mentions[:, 1:])
        return counts

    @property
    def total(self) -> KeywordCounts:
        return KeywordCounts.total(self.by_keyword.values())

    @property
    def recall(self) -> float | None:
        """The share of the references' keywords that the system got. None if they have none."""
        return self.total.recall

    @property
    def precision(self) -> float | None:
        """The share of the keywords that it wrote which were said. None if it wrote none."""
        return self.total.precision

    def as_dict(self) -> dict[str, object]:
        by_keyword = {keyword: counts.as_dict() for keyword, counts in self.by_keyword.items()}
        unsaid = [one._asdict() for one in self.not_in_reference]
        return self.total.as_dict() | {"by_keyword": by_keyword, "not_in_reference": unsaid}


class Keywords:
    """Words or phrases to look for in every row, a column that lists each row's own, or both.

    One of these can serve several systems, which saves finding the references' keywords again.
    """

    def __init__(self, phrases: WordSource | None = None, *, column: str | None = None) -> None:
        self.phrases = dict.fromkeys(read_phrases(phrases, "Keyword"))
        self.column = column
        if not (self.phrases or column):
            raise InputError("There are no keywords. Give at least one, or a column that holds them.")
        self.spotters: dict[object, KeywordSpotter] = defaultdict(KeywordSpotter)


class KeywordTally:
    """One system's counts so far."""

    def __init__(self, keywords: Keywords, settings: object) -> None:
        self._keywords, self._settings = keywords, settings
        self._counts = dict.fromkeys(keywords.phrases, KeywordCounts())
        self._mentions = array("i")
        self._unsaid: list[tuple[int, Unsaid]] = []
        self._last_row: Row | None = None
        self._has_column = False

    def add(self, counter: ErrorCounter, rows: Sequence[Row], places: Ints, trace: Trace) -> None:
        by_row = list(map(self._listed_in, rows))
        spotter = self._keywords.spotters[counter.linker.language, self._settings]
        spotted, said, place_of = defaultdict(list), set(), places.tolist()
        for row, keyword, *counts in spotter.spot(counter, trace, self._keywords.phrases, by_row):
            spotted[keyword].append(counts)
            self._mentions.extend((place_of[row], *counts))
            if by_row[row] and KeywordCounts(*counts).in_references:
                said.add((row, keyword))
        for row, keyword in ((row, keyword) for row, own in enumerate(by_row) for keyword in dict.fromkeys(own)):
            self._counts.setdefault(keyword, KeywordCounts())
            if (row, keyword) not in said:
                self._unsaid.append((place_of[row], Unsaid(rows[row].id or str(place_of[row] + 1), keyword)))
        for keyword, own in spotted.items():
            self._counts[keyword] = KeywordCounts.total([self._counts[keyword], *own])
        self._last_row = rows[-1]

    def _listed_in(self, row: Row) -> list[str]:
        """A JSON row may leave the key out."""
        column = self._keywords.column
        if not (column and row.has(column)):
            return []
        self._has_column = True
        cell = row.cell(column)
        if isinstance(cell, str):
            cell = list_in(cell) or _SEPARATORS.split(cell.strip().removeprefix("[").removesuffix("]"))
        values = cell if isinstance(cell, Iterable) else [cell]
        phrases = [str(value) for value in values if value is not None and value == value and _HAS_WORD(str(value))]
        return read_phrases(phrases, f"{row.record.place}, keyword")

    def scores(self) -> KeywordScores:
        if self._keywords.column and self._last_row and not self._has_column:
            self._last_row.cell(self._keywords.column)  # says which columns there are
        unsaid = [one for _, one in sorted(self._unsaid, key=lambda entry: entry[0])]
        return KeywordScores(self._counts, unsaid, np.frombuffer(self._mentions, np.int32).reshape(-1, 4))
