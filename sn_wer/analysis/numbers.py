"""Were the numbers right? Each one in the references is, if the prediction has its value at that place."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.files.rows import Row
from sn_wer.matching.arrays.integers import Ints, ints, ranges
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.number_reading.mentions import Mention, MentionFinder
from sn_wer.scoring.aligner import SUBSTITUTION
from sn_wer.scoring.alternatives import lattice_in
from sn_wer.scoring.counting import ErrorCounter
from sn_wer.scoring.trace import Trace

WRONG_NUMBERS_KEPT = 100
_REACH = 3  # among errors the alignment is a guess, so a number is also sought so many steps away
_AROUND = 6  # words that are read beyond that, to see where a number ends
_MOST_WORDS_SHOWN = 30


class WrongNumber(NamedTuple):
    utterance: str
    """Its id, or else its number."""
    reference: str
    prediction: str


@dataclass(frozen=True)
class NumberCounts:
    right: int
    said: int
    """How many the references hold."""

    @property
    def accuracy(self) -> float | None:
        return self.right / self.said if self.said else None

    def as_dict(self) -> dict[str, object]:
        return {"said": self.said, "right": self.right, "accuracy": self.accuracy}


@dataclass(frozen=True)
class NumberScores(NumberCounts):
    wrong: list[WrongNumber]
    """The first of those that are not right."""
    rows: NDArray[np.int32] = field(repr=False, compare=False)
    """For each utterance with numbers: its place, how many are right, and how many it has."""

    def by_row(self, utterances: int) -> NDArray[np.int32]:
        counts = np.zeros((utterances, 2), np.int32)
        counts[self.rows[:, 0]] = self.rows[:, 1:]
        return counts


class _Miss(NamedTuple):
    row: int
    reference: slice
    prediction: slice


class NumberTally:
    """One system's counts so far."""

    def __init__(self) -> None:
        self._rows = array("i")
        self._wrong: list[tuple[int, WrongNumber]] = []
        self._finders: dict[str, MentionFinder] = {}

    def add(self, counter: ErrorCounter, rows: Sequence[Row], places: Ints, trace: Trace) -> None:
        if counter.linker.language.is_basic:
            return
        finder = self._finders.get(counter.linker.language.code)
        if finder is None or finder.linker is not counter.linker:
            finder = self._finders[counter.linker.language.code] = MentionFinder(counter.linker)
        reference = trace.converted[0]
        found = _mentions_in(finder, reference, reference.starts[trace.rows], reference.ends[trace.rows])
        mentions = [one for one in found if one.is_certain]
        owners = reference.ends[trace.rows].searchsorted([one.start for one in mentions])
        said = np.bincount(owners, minlength=len(rows))
        _count_the_fewest(finder, counter, rows, said)
        misses = [one for one in _misses(finder, trace, mentions, owners) if said[one.row]]
        right = np.maximum(said - np.bincount(ints([one.row for one in misses]), minlength=len(rows)), 0)
        self._rows.frombytes(np.column_stack((places, right, said))[said > 0].astype(np.int32).tobytes())
        for row, *spans in misses[:WRONG_NUMBERS_KEPT]:
            words = (side.words[span][:_MOST_WORDS_SHOWN] for side, span in zip(trace.words, spans, strict=True))
            texts, place = (" ".join(trace.vocabulary.spell(own)) for own in words), int(places[row])
            self._wrong.append((place, WrongNumber(rows[row].id or str(place + 1), *texts)))
        self._wrong = sorted(self._wrong, key=lambda entry: entry[0])[:WRONG_NUMBERS_KEPT]

    def scores(self) -> NumberScores:
        rows = np.frombuffer(self._rows, np.int32).reshape(-1, 3)
        return NumberScores(int(rows[:, 1].sum()), int(rows[:, 2].sum()), [one for _, one in self._wrong], rows)


def _mentions_in(finder: MentionFinder, side: Rows, starts: Ints, stops: Ints) -> list[Mention]:
    """Only within these bounds, since each new word takes a while to read."""
    words, places = np.zeros_like(side.words), ranges(starts, stops - starts).clip(0, len(side.words) - 1)
    words[places] = side.words[places]
    return finder.find(words)


def _count_the_fewest(finder: MentionFinder, counter: ErrorCounter, rows: Sequence[Row], said: Ints) -> None:
    """The closest of several references differs from system to system, so it cannot say how many numbers there are."""
    choices = [
        (place, text)
        for place, row in enumerate(rows)
        if len(row.pair.references) > 1 or "{" in row.pair.references[0]
        for reference in row.pair.written_references
        for text in _outer_paths(reference)
    ]
    if choices:
        places, texts = zip(*choices, strict=True)
        side = counter.tokenizer.read(texts).converted
        owners = side.ends.searchsorted([one.start for one in finder.find(side.words) if one.is_certain])
        said[list(places)] = len(side.words)
        np.minimum.at(said, list(places), np.bincount(owners, minlength=len(texts)))


def _outer_paths(reference: str) -> Iterator[str]:
    """With the first of each group of alternatives, and with the last."""
    if not (lattice := lattice_in(reference)):
        yield reference
        return
    for choice in (0, 1):
        path = [0]
        while path[-1] < len(lattice.onward):
            path.append(lattice.onward[path[-1]][choice])
        yield " ".join(lattice.pieces[piece] for piece in path)


def _misses(finder: MentionFinder, trace: Trace, mentions: list[Mention], owners: Ints) -> Iterator[_Miss]:
    """A number with no error in it or beside it is right. The others are judged by their values."""
    if not mentions:
        return
    steps = trace._replace(rows=trace.rows[np.unique(owners)]).steps()
    starts, stops = ints([one[:2] for one in mentions]).T
    first, last = steps.stop[0].searchsorted(starts, "right"), steps.stop[0].searchsorted(stops)
    is_error, row_of = np.append(steps.move >= SUBSTITUTION, False), np.append(steps.row, -1)
    low, high = first.copy(), last.copy()
    for _ in range(_REACH):
        low -= is_error[low - 1] & (row_of[low - 1] == row_of[low])
        high += is_error[high + 1] & (row_of[high + 1] == row_of[high])
    errors = np.append(0, is_error.cumsum())
    doubtful, is_whole = (errors[high + 1] > errors[low]).nonzero()[0], errors[last + 1] == errors[first]
    bounds = np.stack((steps.start[1, low], steps.start[1, first], steps.stop[1, last], steps.stop[1, high]), axis=1)
    written = _mentions_in(finder, trace.converted[1], bounds[doubtful, 0] - _AROUND, bounds[doubtful, 3] + _AROUND)
    taken: set[int] = set()
    for index, (far_start, start, stop, far_stop) in zip(doubtful.tolist(), bounds[doubtful].tolist(), strict=True):
        mention, facing = mentions[index], _overlapping(written, start, stop)
        start, stop = min([start, *(one.start for one in facing)]), max([stop, *(one.stop for one in facing)])
        if is_whole[index] and stop - start == bounds[index, 2] - bounds[index, 1]:
            continue
        near = (one for one in _overlapping(written, far_start, far_stop) if one.start not in taken)
        if same := next(filter(mention.has_value_of, near), None):
            taken.add(same.start)
        else:
            yield _Miss(int(owners[index]), slice(*mention[:2]), slice(start, stop))


def _overlapping(mentions: list[Mention], start: int, stop: int) -> list[Mention]:
    first = bisect_right(mentions, start, key=attrgetter("stop"))
    return mentions[first : bisect_right(mentions, stop - 1, key=attrgetter("start"))]
