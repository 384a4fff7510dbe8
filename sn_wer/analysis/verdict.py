"""Decide, for every pair of systems, whether one makes fewer real errors than chance and writing can explain."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal, Self

from sn_wer.analysis.resampling import SIGNIFICANCE, PairedTest, Resampling, holm
from sn_wer.analysis.summary import summed
from sn_wer.analysis.trials import Entrant, Trial, trial_of


@dataclass(frozen=True)
class NumberLead:
    """Whether one system gets more of the references' numbers right."""

    winner: str | None
    accuracy_gap: float
    """The system's share less the baseline's, so a positive gap favours the system."""
    corrected_p_value: float


@dataclass(frozen=True, kw_only=True)
class Contest:
    """A gap is the system's rate less the baseline's, so a negative one favours the system."""

    system: str
    baseline: str
    winner: str | None
    could_be: Literal["chance", "script"] | None
    """Why there is no winner: "script" if the allowance covers most of the lead, and otherwise "chance"."""
    lexical_wer_gap: float
    script_allowance: float
    """How much of the lead their differences in script, spacing and the form of numbers could cause."""
    corrected_p_value: float
    """For the lead beyond that allowance, and corrected for the number of pairs."""
    utterances_needed: int | None
    """How many in all would show the lead four times in five. None if it is shown, or if no number would."""
    wins: int
    """The utterances on which the system has fewer real errors than the baseline."""
    losses: int
    ties: int
    numbers: NumberLead | None = None
    """None if the references hold no numbers."""

    def turned(self) -> Self:
        """The same from the other side."""
        return replace(
            self,
            system=self.baseline,
            baseline=self.system,
            lexical_wer_gap=0.0 - self.lexical_wer_gap,
            wins=self.losses,
            losses=self.wins,
            numbers=self.numbers and replace(self.numbers, accuracy_gap=0.0 - self.numbers.accuracy_gap),
        )


Contests = dict[tuple[int, int], Contest]
"""Each pair's, by the places of the baseline and the system."""


def contests(entrants: Sequence[Entrant], resampling: Resampling) -> Contests:
    pairs = list(combinations(range(len(entrants)), 2))
    trials = [trial_of(entrants[one], entrants[other], resampling) for one, other in pairs]
    p_values = [trial.p_value for trial in trials]
    ranked, found = sorted(p_values), {}
    for (one, other), trial, p_value in zip(pairs, trials, holm(p_values), strict=True):
        # Holm's method eases its level for each pair that is clearer than this one.
        level = SIGNIFICANCE / (len(pairs) - bisect_left(ranked, trial.p_value))
        contest = _contest(entrants[one], entrants[other], trial, p_value, level)
        found[one, other], found[other, one] = contest, contest.turned()
    return found


def with_number_leads(decided: Contests, entrants: Sequence[Entrant], resampling: Resampling) -> Contests:
    if not any(one.system.numbers.said for one in entrants):
        return decided
    units = [summed(one.system.numbers.by_row(len(one.order))[one.order], one.unit_of_row) for one in entrants]
    pairs, found = list(combinations(range(len(entrants)), 2)), {}
    tests = (PairedTest(units[one], units[other], resampling) for one, other in pairs)
    gaps, p_values = zip(*((test.gap, test.fine_p_value(abs(test.gap))) for test in tests), strict=True)
    for pair, gap, p_value in zip(pairs, gaps, holm(p_values), strict=True):
        winner = entrants[pair[gap > 0]].system.name if p_value < SIGNIFICANCE else None
        contest = replace(decided[pair], numbers=NumberLead(winner, gap, p_value))
        found[pair], found[pair[::-1]] = contest, contest.turned()
    return found


def _contest(baseline: Entrant, system: Entrant, trial: Trial, p_value: float, level: float) -> Contest:
    is_won, lead = p_value < SIGNIFICANCE, abs(trial.gap)
    extra_errors = system.rows[:, 0] - baseline.rows[:, 0]
    return Contest(
        system=system.system.name,
        baseline=baseline.system.name,
        winner=(system if trial.gap < 0 else baseline).system.name if is_won else None,
        could_be=None if is_won else "script" if 2 * trial.allowance > lead > 0 else "chance",
        lexical_wer_gap=trial.gap,
        script_allowance=trial.allowance,
        corrected_p_value=p_value,
        utterances_needed=None if is_won or trial.allowance >= lead else _needed(trial, level, len(extra_errors)),
        wins=int((extra_errors < 0).sum()),
        losses=int((extra_errors > 0).sum()),
        ties=int((extra_errors == 0).sum()),
    )


def _needed(trial: Trial, level: float, utterances: int) -> int:
    """Rounded up to two figures, since it is an estimate."""
    growth = max(test.growth_needed(gap, level) for test, gap in trial.hurdles)
    needed = max(math.ceil(growth * utterances), utterances + 1)
    step: int = 10 ** max(len(str(needed)) - 2, 0)
    return -(-needed // step) * step
