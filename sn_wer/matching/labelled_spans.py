"""Link the spans that carry the same label on the two sides of a row. Numbers and listed phrases are found so."""

from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sn_wer.matching.compiled import Flags, Ints, ints, ranges, starts_of
from sn_wer.matching.grid import Grid, Link, spans_of
from sn_wer.matching.vocabulary import Pool

_PLACE_BITS = 31


class Labelled(NamedTuple):
    start: int
    words: int
    labels: Iterable[Hashable]
    """What the span is."""
    partners: Iterable[Hashable]
    """The labels of the spans that it links to."""


class Runs(NamedTuple):
    """The stretches of one side in which a span may lie."""

    words: Ints
    starts: Ints
    lengths: Ints

    @classmethod
    def of(cls, words: Ints, goes_on: Flags) -> "Runs":
        """A 0 among the words is in no run, and `goes_on` says that a word is in the run of the one before it."""
        places = words.nonzero()[0]
        firsts = (~goes_on[places]).nonzero()[0]
        return cls(words, places[firsts], np.diff(firsts, append=len(places)))


class SpanLabels:
    """`label` finds the spans of a run, and is asked once for each distinct run."""

    def __init__(self, label: Callable[[tuple[int, ...]], Iterable[Labelled]]) -> None:
        self._label = label
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[tuple[int, ...], tuple[int, int, int]] = {}
        self._spans = Pool(3)

    @property
    def size(self) -> int:
        return len(self._known) + len(self._numbers)

    def linked(self, grid: Grid, reference: Runs, prediction: Runs, link: Link) -> Ints:
        if not (len(reference.starts) and len(prediction.starts)):
            return spans_of([])
        starts, words, labels = self._labelled(reference, as_partners=True)
        other_starts, other_words, other_labels = self._labelled(prediction, as_partners=False)
        keys = other_labels << _PLACE_BITS | other_starts
        order = keys.argsort()
        first, last = (
            np.searchsorted(keys[order], labels << _PLACE_BITS | edge[starts]) for edge in (grid.low, grid.high)
        )
        own, others = np.arange(len(starts)).repeat(last - first), order[ranges(first, last - first)]
        spans = ints([starts[own], words[own], other_starts[others], other_words[others], np.full(len(own), link)]).T
        # Two single words that a lower rung links need no span.
        is_new = (spans[:, 1] + spans[:, 3] > 2) | (grid.links[grid.offsets[spans[:, 0]] + spans[:, 2]] > link.value)
        return np.asarray(spans[is_new])

    def _labelled(self, runs: Runs, *, as_partners: bool) -> tuple[Ints, Ints, Ints]:
        words, bounds = runs.words[ranges(runs.starts, runs.lengths)].tolist(), starts_of(runs.lengths).tolist()
        keys = [tuple(words[start:stop]) for start, stop in pairwise([*bounds, len(words)])]
        first, middle, last = ints([self._known.get(key) or self._add(key) for key in keys]).T
        first, counts = (middle, last - middle) if as_partners else (first, middle - first)
        offsets, sizes, labels = self._spans.values[ranges(first, counts)].T
        return runs.starts.repeat(counts) + offsets, sizes, labels

    def _add(self, run: tuple[int, ...]) -> tuple[int, int, int]:
        spans, numbers = list(self._label(run)), self._numbers
        own = [(span.start, span.words, label) for span in spans for label in span.labels]
        partners = [(span.start, span.words, label) for span in spans for label in span.partners]
        first = self._spans.add([(*place, numbers.setdefault(label, len(numbers))) for *place, label in own + partners])
        self._known[run] = first, first + len(own), self._spans.size
        return self._known[run]
