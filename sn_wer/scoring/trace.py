"""A batch's lexical alignments as arrays, for an analysis that cannot afford an object for each word."""

from typing import NamedTuple

import numpy as np

from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.vocabulary import END, END_TEXT, Vocabulary
from sn_wer.matching.link import Portion
from sn_wer.scoring.aligner import (
    DELETION,
    FINISH,
    FROM_PREDICTION,
    FROM_REFERENCE,
    INSERTION,
    MOVE,
    NO_STEP,
    Paths,
    edit_in,
)
from sn_wer.scoring.rewriting import Sides


class TracedSteps(NamedTuple):
    """Each step covers the words from `start` up to `stop`, which have a line for the reference and the prediction.

    A span with errors gives a step for each wrong portion, of which the first covers the span.
    """

    row: Ints
    move: Ints
    start: Ints
    stop: Ints
    words: Ints
    """The first on each side, or END for none."""


class Trace(NamedTuple):
    words: Sides
    converted: Sides
    """The same places, as the linker saw them."""
    paths: Paths
    portions: dict[int, list[Portion]]
    vocabulary: Vocabulary
    rows: Ints
    """For each utterance, the row that counted: one with several references was aligned with each."""

    def times(self, edit: int) -> Ints:
        """How often each row's path makes an edit, within its spans too."""
        wrong = ((step, one) for step, own in self.portions.items() for one in own if not one.is_right)
        steps = [step for step, one in wrong if edit_in(one) == edit]
        ends = self.paths.rows.ends
        return self.paths.times(edit) + np.bincount(ends.searchsorted(steps), minlength=len(ends))

    def steps(self) -> TracedSteps:
        """Every utterance's, in order."""
        room = self.paths.rows.lengths[self.rows] + 1
        places = self.paths.rows.places_of(self.rows)
        taken = ~np.isin(self.paths.steps[places, MOVE], (NO_STEP, FINISH))
        rows, places = np.arange(len(self.rows)).repeat(room)[taken], places[taken]
        times, has_portions = np.ones(len(places), np.int64), np.isin(places, list(self.portions))
        wrong = [[one for one in self.portions[place] if not one.is_right] for place in places[has_portions].tolist()]
        times[has_portions] = list(map(len, wrong))
        rows, places, has_portions = rows.repeat(times), places.repeat(times), has_portions.repeat(times)

        sides, moves = np.array([[FROM_REFERENCE], [FROM_PREDICTION]]), self.paths.steps[places, MOVE]
        starts = self.paths.steps[places + (np.diff(places, prepend=-1) == 0), sides]
        words = np.stack([side.words[own] for side, own in zip(self.words, starts, strict=True)])
        words[0, moves == INSERTION] = words[1, moves == DELETION] = END
        moves[has_portions] = [edit_in(one) for own in wrong for one in own]
        texts = (text or END_TEXT for own in wrong for one in own for text in one[1:])
        words[:, has_portions] = self.vocabulary.numbers(texts).reshape(-1, 2).T
        return TracedSteps(rows, moves, starts, self.paths.steps[places + 1, sides], words)
