"""Climb the rungs: align each row again whenever a further kind of link gives it something new."""

from typing import NamedTuple

import numpy as np

from sn_wer.matching.compiled import Flags, Ints
from sn_wer.matching.grid import LINK, PREDICTION_START, REFERENCE_START, Grid, Link, Rows, spans_of
from sn_wer.matching.likeness import LOOKS
from sn_wer.matching.linker import Linker
from sn_wer.matching.spacing import MOST_PARTS
from sn_wer.scoring.aligner import SPAN, Paths, align
from sn_wer.scoring.corridor import grid_for

LEXICAL_RUNGS = (Link.SPELLING, Link.SPACING, Link.NUMBER)

_PATHS_TRIED = 3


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
        linker.mark_script(self._grid)
        shapes = linker.likeness.shapes.table(np.concatenate((reference.words, prediction.words)))
        self._looks = np.ascontiguousarray(shapes[:, LOOKS])
        self._spans = spans_of([])
        self._unconfirmed = np.zeros(0, np.bool_)

    def paths(self, rung: Link) -> Paths:
        """Every row's path, on a rung up to SN-WER's."""
        paths = Paths.empty(*self._sides)
        self._align(np.ones(len(paths.errors), np.bool_), rung, paths)
        return paths

    def climb(self) -> Climbed:
        script = self.paths(Link.SCRIPT)
        errors = dict.fromkeys((Link.SCRIPT, *LEXICAL_RUNGS), script.errors)
        if not script.errors.any():
            return Climbed(script, script, errors)
        lexical = script.copy()
        offering = self._find_lexical_links(script.errors > 0)
        for rung in LEXICAL_RUNGS:
            rows = offering[rung] & (lexical.errors > 0)
            # A path that takes only true spans is the cheapest of all, so the other spans need never be tried.
            for _ in range(_PATHS_TRIED):
                if not rows.any():
                    break
                self._align(rows, rung, lexical)
                rows = self._rows_with_false_spans(lexical.steps[lexical.rows.words == Link.SPACING.value, SPAN])
            else:
                self._rows_with_false_spans(rows[self._rows_of(self._spans)].nonzero()[0])
                self._align(rows, rung, lexical)
            errors[rung] = lexical.errors.copy()
        return Climbed(script, lexical, errors)

    def _align(self, rows: Flags, rung: Link, paths: Paths) -> None:
        align(self._grid, self._sides[0], rows, rung, self._spans, self._looks, paths, self._jumps)

    def _find_lexical_links(self, rows: Flags) -> dict[Link, Flags]:
        """Returns the rows that have a link of each kind."""
        reference = self._sides[0]
        grid = self._grid.only(reference.spread(rows))
        self._linker.spelling_links.mark(grid)
        spans = self._linker.likeness.spans(grid, range(2, MOST_PARTS + 1))
        certain = self._linker.listed_and_number_spans(grid, self._sides, rows)
        self._unconfirmed = np.ones(len(spans), np.bool_)
        if len(certain):
            certain = certain[_cells(grid, certain).argsort(kind="stable")]
            places = np.searchsorted(_cells(grid, spans), _cells(grid, certain), "right")
            spans, self._unconfirmed = np.insert(spans, places, certain, 0), np.insert(self._unconfirmed, places, False)
        self._spans = spans
        offering = np.zeros((Link.NONE, len(rows)), np.bool_)
        offering[spans[:, LINK], self._rows_of(spans)] = True
        first_cells = (grid.offsets + grid.low)[reference.starts]
        offering[Link.SPELLING] |= np.logical_or.reduceat(grid.links == Link.SPELLING.value, first_cells)
        return {rung: offering[rung] for rung in LEXICAL_RUNGS}

    def _rows_of(self, spans: Ints) -> Ints:
        return np.searchsorted(self._sides[0].ends, spans[:, REFERENCE_START])

    def _rows_with_false_spans(self, chosen: Ints) -> Flags:
        """Try those of these spans that were only proposed, and put the false ones out of use."""
        doubtful = chosen[self._unconfirmed[chosen]]
        false = doubtful[~self._linker.are_splits(self._grid, self._spans[doubtful])]
        self._unconfirmed[doubtful], self._spans[false, LINK] = False, Link.NONE
        return np.bincount(self._rows_of(self._spans[false]), minlength=len(self._sides[0].ends)) > 0


def _cells(grid: Grid, spans: Ints) -> Ints:
    return grid.offsets[spans[:, REFERENCE_START]] + spans[:, PREDICTION_START]
