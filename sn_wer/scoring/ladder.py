"""Climb the rungs: align each row again whenever a further kind of link gives it something new."""

from itertools import count
from typing import NamedTuple

import numpy as np

from sn_wer.matching.compiled import Flags, Ints, ranges
from sn_wer.matching.grid import (
    LINK,
    PREDICTION_START,
    PREDICTION_WORDS,
    REFERENCE_START,
    REFERENCE_WORDS,
    Grid,
    Link,
    Rows,
    spans_of,
)
from sn_wer.matching.likeness import ANY_NUMBER_OF_ERRORS, alike_spans
from sn_wer.matching.linker import Linker
from sn_wer.scoring.aligner import MOVE, SPAN, Paths, align
from sn_wer.scoring.corridor import grid_for

LEXICAL_RUNGS = (Link.SPELLING, Link.SPACING, Link.NUMBER)

_MOST_PATHS_TRIED = 8
_SPANS_TRIED_AT_ONCE = 300


class Climbed(NamedTuple):
    script: Paths
    """Under SN-WER's links."""
    lexical: Paths
    """Under every link."""
    errors: dict[Link, Ints]
    """Each row's, on each rung."""


class Ladder:
    def __init__(self, reference: Rows, prediction: Rows, linker: Linker, jumps: Ints | None = None) -> None:
        self._sides = reference, prediction
        self._linker = linker
        self._jumps = jumps
        self._grid = grid_for(reference, prediction, linker, whole=jumps is not None)
        self._mark_spellings = linker.mark_script(self._grid)
        self._looks = linker.shapes.looks.table(reference.words, prediction.words)
        self._spans = spans_of([])
        self._unconfirmed = np.zeros(0, np.bool_)

    def paths(self, rung: Link) -> Paths:
        """Every row's path, on a rung up to SN-WER's."""
        paths = Paths.empty(*self._sides)
        self._align(np.ones(len(paths.rows.starts), np.bool_), rung, paths)
        return paths

    def climb(self) -> Climbed:
        script = self.paths(Link.SCRIPT)
        errors = dict.fromkeys((Link.SCRIPT, *LEXICAL_RUNGS), script.errors)
        if not script.errors.any():
            return Climbed(script, script, errors)
        lexical = script.copy()
        wrong = script.errors > 0
        self._add_spans(self._linker.listed_and_number_spans(self._grid, self._sides, wrong), are_certain=True)
        self._align(self._rows_with_spellings(wrong) | self._rows_offering(Link.SPELLING), Link.SPELLING, lexical)
        errors[Link.SPELLING] = lexical.errors
        self._add_spans(self._proposed_splits(lexical.errors), are_certain=False)
        for rung in (Link.SPACING, Link.NUMBER):
            self._align_by_true_spans(self._rows_offering(rung) & (lexical.errors > 0), rung, lexical)
            errors[rung] = lexical.errors
        return Climbed(script, lexical, errors)

    def _align(self, rows: Flags, rung: Link, paths: Paths) -> None:
        align(self._grid, self._sides[0], rows, rung, self._spans, self._looks, paths, self._jumps)

    def _align_by_true_spans(self, rows: Flags, rung: Link, paths: Paths) -> None:
        """A path that takes only true spans is the cheapest of all, so where spans are many, most are never tried."""
        for tried in count():
            if not rows.any():
                return
            open_spans = (self._unconfirmed & rows[self._rows_of(self._spans)]).nonzero()[0]
            if len(open_spans) <= _SPANS_TRIED_AT_ONCE * min(tried, 1) or tried == _MOST_PATHS_TRIED:
                self._rows_with_false_spans(open_spans)
                self._align(rows, rung, paths)
                return
            self._align(rows, rung, paths)
            steps = paths.steps[ranges(paths.rows.starts[rows], paths.rows.lengths[rows])]
            rows = self._rows_with_false_spans(steps[steps[:, MOVE] == Link.SPACING.value, SPAN])

    def _rows_with_spellings(self, rows: Flags) -> Flags:
        reference, grid = self._sides[0], self._grid
        self._mark_spellings()
        first_cells = grid.offsets[reference.starts] + grid.low[reference.starts]
        return rows & np.logical_or.reduceat(grid.links == Link.SPELLING.value, first_cells)

    def _proposed_splits(self, errors: Ints) -> Ints:
        """Those that may lead to fewer errors than these."""
        # The search knows nothing of the other spans, and each of them may save as many errors as it has words.
        saved = np.maximum(self._spans[:, REFERENCE_WORDS], self._spans[:, PREDICTION_WORDS])
        most_errors = errors - 1 + np.bincount(self._rows_of(self._spans), saved, len(errors)).astype(np.int64)
        if self._jumps is not None:
            most_errors[:] = ANY_NUMBER_OF_ERRORS
        return alike_spans(self._linker.shapes, self._grid, self._sides[0], np.where(errors > 0, most_errors, -1))

    def _add_spans(self, added: Ints, *, are_certain: bool) -> None:
        if len(added):
            spans = np.vstack((added, self._spans))
            order = _cells(self._grid, spans).argsort(kind="stable")
            self._spans = spans[order]
            self._unconfirmed = np.concatenate((np.full(len(added), not are_certain), self._unconfirmed))[order]

    def _rows_offering(self, link: Link) -> Flags:
        return self._rows_with(self._spans[self._spans[:, LINK] == link.value])

    def _rows_with(self, spans: Ints) -> Flags:
        return np.bincount(self._rows_of(spans), minlength=len(self._sides[0].ends)) > 0

    def _rows_of(self, spans: Ints) -> Ints:
        return np.searchsorted(self._sides[0].ends, spans[:, REFERENCE_START])

    def _rows_with_false_spans(self, chosen: Ints) -> Flags:
        """Try those of these spans that were only proposed, and put the false ones out of use."""
        doubtful = chosen[self._unconfirmed[chosen]]
        false = doubtful[~self._linker.are_splits(self._grid, self._spans[doubtful])]
        self._unconfirmed[doubtful], self._spans[false, LINK] = False, Link.NONE
        return self._rows_with(self._spans[false])


def _cells(grid: Grid, spans: Ints) -> Ints:
    return grid.offsets[spans[:, REFERENCE_START]] + spans[:, PREDICTION_START]
