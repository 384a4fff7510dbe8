"""Link the spans that carry the same label on the two sides of a row. Numbers and listed phrases are found so."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

import numpy as np

from sn_wer.matching.compiled import Flags, Ints, ints, ranges
from sn_wer.matching.grid import Grid, Link, spans_of
from sn_wer.matching.vocabulary import Pool, distinct_runs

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
    places: Ints
    """Where each starts in the grid."""

    @classmethod
    def of(cls, words: Ints, goes_on: Flags) -> "Runs":
        """A 0 among the words is in no run, and `goes_on` says that a word is in the run of the one before it."""
        places = words.nonzero()[0]
        firsts = (~goes_on[places]).nonzero()[0]
        return cls(words, places[firsts], np.diff(firsts, append=len(places)), places[firsts])


class SpanLabels:
    """`label` finds the spans of a run, and is asked once for each distinct run."""

    def __init__(self, label: Callable[[tuple[int, ...]], Iterable[Labelled]]) -> None:
        self._label = label
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[int, tuple[int, int, int]] = {}
        """By the hash of a run."""
        self._spans = Pool(3)
        self._new_spans: list[tuple[int, int, int]] = []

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
        keys, examples, places = distinct_runs(runs[:3])
        for key, start, length in zip(
            keys.tolist(), runs.starts[examples].tolist(), runs.lengths[examples].tolist(), strict=True
        ):
            if key not in self._known:
                self._add(key, runs.words[start : start + length])
        self._spans.add(self._new_spans)
        self._new_spans.clear()
        first, middle, last = ints(list(map(self._known.__getitem__, keys.tolist())))[places].T
        first, counts = (middle, last - middle) if as_partners else (first, middle - first)
        offsets, sizes, labels = self._spans.values[ranges(first, counts)].T
        return runs.places.repeat(counts) + offsets, sizes, labels

    def _add(self, key: int, run: Ints) -> None:
        spans, numbers, new = list(self._label(tuple(run.tolist()))), self._numbers, self._new_spans
        first = self._spans.size + len(new)
        new += [(start, size, numbers.setdefault(one, len(numbers))) for start, size, own, _ in spans for one in own]
        middle = self._spans.size + len(new)
        new += [(start, size, numbers.setdefault(one, len(numbers))) for start, size, _, own in spans for one in own]
        self._known[key] = first, middle, self._spans.size + len(new)
