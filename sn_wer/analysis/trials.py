"""Test one system's lead over another, against chance and against what their ways of writing can cause."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from sn_wer.analysis.levelling import Habits, Writing, levelled, regrouping_margin
from sn_wer.analysis.resampling import PairedTest, Resampling, Tallies
from sn_wer.analysis.summary import summed
from sn_wer.analysis.system import System
from sn_wer.matching.arrays.integers import Ints
from sn_wer.scoring.result import rate


class _PartOfWriting(Writing):
    """How a system writes in some of its rows. Its errors are not studied again."""

    def __init__(self, whole: Writing, rows: Ints, regrouped: Ints) -> None:
        self._whole, self._rows, self.regrouped = whole, rows, regrouped
        self.words, self.foreign_words = whole.words[rows], whole.foreign_words[rows]
        self.shares = {script: shares[rows] for script, shares in whole.shares.items()}

    def habits(self, script: int) -> Habits:
        return self._whole.habits(script)

    @cached_property
    def near_misses(self) -> Ints:
        return self._whole.near_misses[self._rows]


@dataclass(frozen=True)
class Entrant:
    """A system on the rows of a comparison, or on some of them."""

    system: System
    order: Ints
    """Where those rows are in the system."""
    unit_of_row: Tallies | None
    counts: Tallies
    """Real errors, reference words and extra words."""
    writing: Writing

    @classmethod
    def of(cls, system: System, order: Ints, unit_of_row: Tallies | None) -> Self:
        counts = system.columns("lexical_errors", "reference_words", "lexical_insertions")[order]
        return cls(system, order, unit_of_row, counts, Writing(system.placed_mistakes(), order))

    def among(self, rows: Ints) -> Self:
        order, units = self.order[rows], None if self.unit_of_row is None else self.unit_of_row[rows]
        writing = _PartOfWriting(self.writing, rows, self.system.placed_mistakes().regrouped(order))
        return type(self)(self.system, order, units, self.counts[rows], writing)

    @property
    def rows(self) -> Tallies:
        return self.counts[:, :2]

    @cached_property
    def units(self) -> Tallies:
        return summed(self.rows, self.unit_of_row)

    @cached_property
    def totals(self) -> list[int]:
        return list(self.counts.sum(axis=0).tolist())


class Trial(NamedTuple):
    gap: float
    """The second system's lexical WER less the first's."""
    allowance: float
    p_value: float
    """For the lead beyond the allowance, and not corrected."""
    hurdles: list[tuple[PairedTest, float]]
    """Each test that the lead must pass, and how much of it counts there."""


def places_of(rows: Sequence[Tallies]) -> list[int]:
    """Given each system's errors and words, their places from the lowest rate up."""
    return sorted(range(len(rows)), key=lambda place: rate(*rows[place].sum(axis=0)))


def trial_of(one: Entrant, other: Entrant, resampling: Resampling) -> Trial:
    test = level_test = PairedTest(one.units, other.units, resampling)
    lead = abs(test.gap)
    behind, ahead = (other, one) if test.gap > 0 else (one, other)
    errors, words, extra = behind.totals
    margin = regrouping_margin(behind.writing, ahead.writing, errors, words - errors + extra)
    if level := levelled(one.writing, other.writing):
        level_rows = other.rows - np.outer(level.shift, (1, 0))
        level_test = PairedTest(one.units, summed(level_rows, other.unit_of_row), resampling)
        margin += level.margins[test.gap > 0]
    hurdles = [(test, lead)]
    if level or margin:
        hurdles.append((level_test, float(np.sign(test.gap) * level_test.gap - margin / max(other.totals[1], 1))))
    least = min(gap for _, gap in hurdles)
    p_value = max(own.fine_p_value(gap) for own, gap in hurdles) if least > 0 else 1.0
    return Trial(test.gap, lead - least, p_value, hurdles)
