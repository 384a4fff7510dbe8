"""A batch's lexical alignments as arrays, for an analysis that cannot afford an object for each word."""

from typing import NamedTuple

import numpy as np

from sn_wer.matching.compiled import Ints, ranges
from sn_wer.scoring.aligner import FINISH, FROM_PREDICTION, FROM_REFERENCE, MOVE, NO_STEP, Paths
from sn_wer.scoring.rewriting import Sides


class Steps(NamedTuple):
    """Each step covers the words from `start` up to `stop`, which have a line for the reference and the prediction."""

    row: Ints
    move: Ints
    start: Ints
    stop: Ints


class Trace(NamedTuple):
    words: Sides
    converted: Sides
    """The same places, as the linker saw them."""
    paths: Paths
    rows: Ints
    """For each utterance, the row that counted: one with several references was aligned with each."""

    def steps(self) -> Steps:
        """Every utterance's, in order."""
        room = self.paths.rows.lengths[self.rows] + 1
        places = ranges(self.paths.rows.starts[self.rows], room)
        moves = self.paths.steps[places, MOVE]
        taken = (moves != NO_STEP) & (moves != FINISH)
        places, sides = places[taken], np.array([[FROM_REFERENCE], [FROM_PREDICTION]])
        rows = np.arange(len(self.rows)).repeat(room)[taken]
        return Steps(rows, moves[taken], self.paths.steps[places, sides], self.paths.steps[places + 1, sides])
