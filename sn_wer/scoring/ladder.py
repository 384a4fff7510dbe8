"""Climb the rungs: align each row again whenever a further kind of link gives it something new."""

from itertools import count
from typing import NamedTuple

import numpy as np

from sn_wer.matching.arrays.integers import Flags, Ints, ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import distinct_runs
from sn_wer.matching.link import (
    ERRORS,
    LEXICAL_RUNGS,
    LINK,
    PREDICTION_START,
    REFERENCE_START,
    Link,
    Portion,
    errors_in,
)
from sn_wer.matching.linker import SOURCES, Linker
from sn_wer.matching.sound_filter.proposals import ANY_NUMBER_OF_ERRORS
from sn_wer.matching.source import Facing
from sn_wer.scoring.aligner import MOVE, NO_STEP, SPAN, Aligner, Paths
from sn_wer.scoring.corridor import LONGEST_SHORT_ROW, grid_for

_SPANS_JUDGED_AT_ONCE = 12
_PATHS_TRIED_SINGLY, _LONG_PATHS_TRIED_SINGLY = 24, 5
"""Aligning a short row again takes less time than judging one span."""
_PATHS_A_DOUBLING = 3
_MOST_JUDGED = 10_000


class Climbed(NamedTuple):
    script: Paths
    """Under SN-WER's links."""
    lexical: Paths
    """Under every link."""
    errors: dict[Link, Ints]
    """Each row's, on each rung."""
    portions: dict[int, list[Portion]]
    """For each lexical step whose span holds errors, by its place among the steps."""


class Ladder:
    """`jumps` are those of a reference with alternatives. `rung` is the lowest on which a path will be asked for."""

    def __init__(
        self, reference: Rows, prediction: Rows, linker: Linker, jumps: Ints | None = None, rung: Link = Link.SCRIPT
    ) -> None:
        self._linker, self._reference, self._jumps, self._rung = linker, reference, jumps, rung
        self._grid = grid_for(reference, prediction, linker, rung, jumps)
        self._facing = Facing(self._grid, linker.scripts, (reference, prediction))
        looks = linker.shapes.looks.table(reference.words, prediction.words)
        self._aligner = Aligner(self._grid, reference, looks, jumps)
        self._sources = np.zeros(0, np.int64)
        """The one that proposed each span."""
        self._is_judged = np.zeros(0, np.bool_)

    def first_paths(self) -> Paths:
        self._ask(Link.EQUAL, self._rung)
        paths = Paths.empty(*self._facing.sides)
        self._aligner.align(np.ones(len(paths.rows.starts), np.bool_), self._rung, self._facing.spans, paths)
        return paths

    def climb(self, signs: tuple[Ints, ...] = (), *, past_script: bool = True) -> Climbed:
        script = self.first_paths()
        errors = dict.fromkeys((Link.SCRIPT, *LEXICAL_RUNGS), script.errors)
        if not (past_script and script.errors.any()):
            return Climbed(script, script, errors, {})
        self._facing.errors = script.errors if self._jumps is None else (script.errors > 0) * ANY_NUMBER_OF_ERRORS
        self._facing.signs, self._facing.is_wrong = signs, script.unmatched(self._grid)
        self._ask(LEXICAL_RUNGS[0], LEXICAL_RUNGS[-1])
        lexical = script.copy()
        for rung in LEXICAL_RUNGS:
            self._align_by_true_spans(
                self._rows_offering(rung) & (np.minimum(lexical.errors, self._facing.errors) > 0), rung, lexical
            )
            errors[rung] = lexical.errors
        return Climbed(script, lexical, errors, self._portions(lexical))

    def _ask(self, lowest: Link, highest: Link) -> None:
        facing = self._facing
        for place, source in enumerate(self._linker.sources):
            is_due = source.rung <= highest and (lowest <= source.rung or source.takes_back)
            if is_due and (found := source.find(facing)) is not None and len(found):
                spans = np.vstack((facing.spans, found))
                order = (self._grid.offsets[spans[:, REFERENCE_START]] + spans[:, PREDICTION_START]).argsort(
                    kind="stable"
                )
                facing.spans = spans.take(order, axis=0)
                self._sources = np.append(self._sources, np.full(len(found), place))[order]
        self._is_judged = np.zeros(len(facing.spans), np.bool_)

    def _align_by_true_spans(self, rows: Flags, rung: Link, paths: Paths) -> None:
        """No proposal has too many errors, so a path whose spans all hold is the cheapest. Most are never judged."""
        spans = self._facing.spans
        if len(spans) <= _SPANS_JUDGED_AT_ONCE and rows.any():
            self._judge(np.arange(len(spans)))
        patience = np.where(self._reference.lengths > LONGEST_SHORT_ROW, _LONG_PATHS_TRIED_SINGLY, _PATHS_TRIED_SINGLY)
        for tried in count():
            if not rows.any():
                return
            self._aligner.align(rows, rung, spans, paths)
            steps = paths.steps.take(paths.rows.places_of(rows), axis=0)
            failed = spans[
                self._judge(steps[(steps[:, MOVE] > NO_STEP) & (steps[:, SPAN] >= 0), SPAN]), REFERENCE_START
            ]
            rows = self._reference.at(failed)
            doublings = (tried - patience[self._reference.ends.searchsorted(failed)]) // _PATHS_A_DOUBLING
            if (is_late := doublings >= 0).any():
                self._judge_around(failed[is_late], 1 << np.minimum(doublings[is_late], 20))

    def _judge_around(self, places: Ints, reaches: Ints) -> None:
        """False spans lie thick at these places in the reference, so many are judged at once.

        Dozens of long amounts that face the wrong ones could take minutes. Such a row gives up the numbers with errors
        that were not judged, so its count is still that of a true path.
        """
        spans, reference = self._facing.spans, self._reference
        rows, firsts = reference.ends.searchsorted(places), spans[:, REFERENCE_START]
        bounds = (
            np.maximum(places - reaches + 1, reference.starts[rows]),
            np.minimum(places + reaches, reference.ends[rows] + 1),
        )
        opening, closing = (np.bincount(firsts.searchsorted(own), minlength=len(spans) + 1) for own in bounds)
        row_of, is_near = reference.ends.searchsorted(firsts), (opening - closing).cumsum()[:-1] > 0
        may_give_up = ints([source.may_give_up for source in SOURCES])[self._sources] > 0
        judged = np.bincount(row_of[may_give_up & (is_near | self._is_judged)], minlength=len(reference.ends))
        is_over = (judged > _MOST_JUDGED + reference.lengths)[row_of]
        spans[may_give_up & is_over & ~self._is_judged & (spans[:, ERRORS] > 0), LINK] = Link.NONE
        self._judge((is_near & (spans[:, LINK] != Link.NONE.value)).nonzero()[0])

    def _judge(self, chosen: Ints) -> Ints:
        """Give these spans their true errors, or put them out of use. Returns those that changed."""
        spans, chosen = self._facing.spans, chosen[~self._is_judged[chosen]]
        verdicts, places = self._verdicts(chosen)
        errors = np.array([-1 if portions is None else errors_in(portions) for portions in verdicts], np.int64)[places]
        changed: Ints = chosen[errors != spans[chosen, ERRORS]]
        self._is_judged[chosen], spans[chosen, ERRORS], spans[chosen[errors < 0], LINK] = True, errors, Link.NONE
        return changed

    def _verdicts(self, chosen: Ints) -> tuple[list[list[Portion] | None], Ints]:
        """On the distinct ones among these spans, and which of those each is."""
        verdicts: list[list[Portion] | None] = []
        places, phrases = np.zeros(len(chosen), np.int64), self._linker.vocabulary.phrases
        words, others = self._grid.reference, self._grid.prediction
        for source in np.unique(self._sources[chosen]).tolist():
            is_own = self._sources[chosen] == source
            own = self._facing.spans[chosen[is_own], :LINK]
            _, examples, found = distinct_runs((words, own[:, 0], own[:, 1]), (others, own[:, 2], own[:, 3]))
            places[is_own], (p, size, q, other_size) = found + len(verdicts), own[examples].T
            pairs = list(zip(phrases(words, p, size), phrases(others, q, other_size), strict=True))
            verdicts += self._linker.confirm(SOURCES[source], pairs)
        return verdicts, places

    def _portions(self, paths: Paths) -> dict[int, list[Portion]]:
        if not paths.errors_in_spans.any():
            return {}
        steps = ((paths.steps[:, MOVE] > NO_STEP) & (paths.steps[:, SPAN] >= 0)).nonzero()[0]
        steps = steps[self._facing.spans[paths.steps[steps, SPAN], ERRORS] > 0]
        verdicts, places = self._verdicts(paths.steps[steps, SPAN])
        return {step: verdicts[place] or [] for step, place in zip(steps.tolist(), places.tolist(), strict=True)}

    def _rows_offering(self, rung: Link) -> Flags:
        spans, grid = self._facing.spans, self._grid
        rows = self._reference.at(spans[spans[:, LINK] == rung.value, REFERENCE_START])
        if any(source.rung == rung and not source.links_spans for source in self._linker.sources):
            rows |= self._reference.at(grid.places_of(grid.cells_with(rung, rung)))
        return rows
