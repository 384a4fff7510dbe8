"""Link the spans that carry the same label on the two sides of a row. Numbers and listed phrases are found so."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

import numpy as np

from sn_wer.matching.compiled import Flags, Ints, ints, ranges, starts_of
from sn_wer.matching.grid import Grid, Link, spans_of
from sn_wer.matching.vocabulary import Pool

_PLACE_BITS = 31
_MIXER = 0x2545F4914F6CDD1D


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
        """By a 64-bit hash of the run."""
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
        words = runs.words[ranges(runs.starts, runs.lengths)].astype(np.uint64)
        mixed = (words << 32 | ranges(0 * runs.starts, runs.lengths).astype(np.uint64)) * _MIXER
        mixed = (mixed ^ mixed >> 29) * _MIXER
        hashes = np.add.reduceat(mixed ^ mixed >> 32, starts_of(runs.lengths))
        keys, examples, places = np.unique(hashes, return_index=True, return_inverse=True)
        known = [
            self._known.get(key) or self._add(key, runs.words[start : start + length])
            for key, start, length in zip(
                keys.tolist(), runs.starts[examples].tolist(), runs.lengths[examples].tolist(), strict=True
            )
        ]
        first, middle, last = ints(known)[places].T
        first, counts = (middle, last - middle) if as_partners else (first, middle - first)
        offsets, sizes, labels = self._spans.values[ranges(first, counts)].T
        return runs.places.repeat(counts) + offsets, sizes, labels

    def _add(self, key: int, run: Ints) -> tuple[int, int, int]:
        spans, numbers = list(self._label(tuple(run.tolist()))), self._numbers
        own = [(span.start, span.words, label) for span in spans for label in span.labels]
        partners = [(span.start, span.words, label) for span in spans for label in span.partners]
        first = self._spans.add([(*place, numbers.setdefault(label, len(numbers))) for *place, label in own + partners])
        self._known[key] = first, first + len(own), self._spans.size
        return self._known[key]
