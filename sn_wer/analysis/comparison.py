"""Compare systems on the utterances that they share."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.group_verdicts import GroupVerdict, group_verdicts
from sn_wer.analysis.odd_rows import are_empty
from sn_wer.analysis.resampling import Interval, PairedTest, Resampling, interval, resampled_rates
from sn_wer.analysis.summary import RATE_COLUMNS, Summary, summarize, summed, unit_of_row
from sn_wer.analysis.suspects import Suspect, suspect_references
from sn_wer.analysis.system import System
from sn_wer.analysis.trials import Entrant, places_of
from sn_wer.analysis.verdict import Contest, Contests, contests, with_number_leads
from sn_wer.errors import InputError
from sn_wer.files.repeated_clips import MAX_SYSTEMS
from sn_wer.scoring.result import Result

METRICS = ("wer", "sn_wer", "lexical_wer")


@dataclass(frozen=True, kw_only=True)
class Difference(Contest):
    """A contest, with each metric's gap and its uncorrected p-value."""

    wer_gap: float
    sn_wer_gap: float
    wer_gap_interval: Interval | None
    sn_wer_gap_interval: Interval | None
    lexical_wer_gap_interval: Interval | None
    narrowing: float | None
    p_value: float
    """For the SN-WER gap."""
    wer_p_value: float
    lexical_p_value: float


@dataclass(frozen=True)
class Comparison:
    """Several systems on the same references: each one's summary, and the verdict on every pair."""

    summaries: tuple[Summary, ...]
    contests: Contests
    by: Sequence[str]
    """The breakdowns that were asked for."""
    entrants: Sequence[Entrant] = field(repr=False, compare=False)
    without_empty: tuple[int, list[int]] | None = None
    """Where empty predictions decide: how many utterances have none, and the places of the best systems on those."""

    @cached_property
    def places(self) -> list[int]:
        """The systems' places as they were given, from the lowest lexical WER up."""
        return _places([summary.system for summary in self.summaries])

    @cached_property
    def differences(self) -> tuple[Difference, ...]:
        """Each later system against the first."""
        return tuple(self._difference(0, place) for place in range(1, len(self.summaries)))

    @property
    def rival(self) -> int:
        """The place of the nearest system to the leader that is unbeaten, or if there is none, of the second."""
        _, *others = self.places
        return next((place for place in others if not self.beaten_by(place)), others[0])

    @cached_property
    def lead(self) -> Difference:
        """That rival against the system with the lowest lexical WER."""
        return self._difference(self.places[0], self.rival)

    @property
    def units(self) -> int:
        """How many utterances, or groups of them, the tests rest on."""
        return len(self.entrants[0].units)

    @property
    def best(self) -> list[str]:
        """The systems that no other beats: the best one, or those that cannot be told apart."""
        return [self.summaries[place].system.name for place in self.places if not self.beaten_by(place)]

    @property
    def best_without_empty(self) -> list[str] | None:
        return self.without_empty and [self.summaries[place].system.name for place in self.without_empty[1]]

    @cached_property
    def group_verdicts(self) -> dict[str, dict[str, GroupVerdict]]:
        """For each breakdown and each of its groups."""
        return {
            column: group_verdicts(
                self.entrants,
                [summary.groupings.get(column, summary.system.languages) for summary in self.summaries],
                self.summaries[0].resampling,
            )
            for column in dict.fromkeys(column for summary in self.summaries for column in summary.breakdowns)
        }

    @property
    def best_by(self) -> dict[str, dict[str, list[str]]]:
        """Like `best`, for each group. In one that is too small, no system is beaten."""
        return {
            column: {name: [self.summaries[place].system.name for place in one.best] for name, one in groups.items()}
            for column, groups in self.group_verdicts.items()
        }

    @cached_property
    def suspect_references(self) -> list[Suspect]:
        """Where most of three systems or more agree against the reference, the most convincing first."""
        return suspect_references([one.system for one in self.entrants], [one.order for one in self.entrants])

    def beaten_by(self, place: int) -> list[int]:
        return _beaten_by(place, self.places, self.contests)

    def ranking(self, metric: str) -> list[str]:
        """The systems' names, best first."""
        ranked = sorted(self.summaries, key=lambda summary: getattr(summary.result, metric))
        return [summary.system.name for summary in ranked]

    def as_dict(self) -> dict[str, object]:
        return {
            "best": self.best,
            "best_without_empty": self.best_without_empty,
            "best_by": self.best_by,
            "too_small": {
                column: [name for name, one in groups.items() if one.is_too_small]
                for column, groups in self.group_verdicts.items()
            },
            "systems": [{"name": summary.system.name, **summary.as_dict()} for summary in self.summaries],
            "comparisons": [asdict(difference) for difference in self.differences],
            "pairs": [asdict(contest) for (one, other), contest in self.contests.items() if one < other],
            "ranking": {metric: self.ranking(metric) for metric in METRICS},
            "suspect_references": list(map(vars, self.suspect_references)),
        }

    def _difference(self, baseline: int, place: int) -> Difference:
        pair, resampling = (self.entrants[baseline], self.entrants[place]), self.summaries[0].resampling
        results = [one.system.result for one in pair]
        units = [summed(one.system.columns(*RATE_COLUMNS)[one.order], one.unit_of_row) for one in pair]
        own_rates, rates = np.hsplit(resampled_rates(np.hstack(units), resampling), 2)
        intervals = {
            metric: interval(gaps, len(units[0])) for metric, gaps in zip(METRICS, (rates - own_rates).T, strict=True)
        }
        p_values = {
            metric: PairedTest(one, other, resampling).p_value()
            for metric, one, other in zip(METRICS, *(np.hsplit(side, len(METRICS)) for side in units), strict=True)
        }
        return Difference(
            **vars(self.contests[baseline, place]),
            wer_gap=results[1].wer - results[0].wer,
            sn_wer_gap=results[1].sn_wer - results[0].sn_wer,
            wer_gap_interval=intervals["wer"],
            sn_wer_gap_interval=intervals["sn_wer"],
            lexical_wer_gap_interval=intervals["lexical_wer"],
            narrowing=narrowing(*results),
            p_value=p_values["sn_wer"],
            wer_p_value=p_values["wer"],
            lexical_p_value=p_values["lexical_wer"],
        )


def compare(systems: Sequence[System], by: Iterable[str] = (), resampling: Resampling | None = None) -> Comparison:
    """Say which systems are best, and compare each with the first. They are matched by id, or else by position."""
    if not 2 <= len(systems) <= MAX_SYSTEMS:
        raise InputError(f"A comparison needs at least two systems, and takes up to {MAX_SYSTEMS}.")
    resampling, columns, first = resampling or Resampling(), [by] if isinstance(by, str) else list(by), systems[0]
    if other := next((system for system in systems if system.result.settings != first.result.settings), None):
        raise InputError(f"{other.name} and {first.name} were scored with different settings. Use one Scorer.")
    entrants = [Entrant.of(system, _order(first, system), unit_of_row(first, resampling)) for system in systems]
    decided = with_number_leads(contests(entrants, resampling), entrants, resampling)
    return Comparison(
        summaries=tuple(summarize(system, columns, resampling) for system in systems),
        contests=decided,
        by=columns,
        entrants=entrants,
        without_empty=_without_empty(entrants, resampling, _unbeaten(_places(systems), decided)),
    )


def narrowing(one: Result, other: Result) -> float | None:
    """The share of the WER gap that is script: over 1 if the order flips, under 0 if the gap widens."""
    return None if one.wer == other.wer else 1 - (one.sn_wer - other.sn_wer) / (one.wer - other.wer)


def _places(systems: Sequence[System]) -> list[int]:
    return sorted(range(len(systems)), key=lambda place: systems[place].result.lexical_wer)


def _beaten_by(place: int, places: list[int], decided: Contests) -> list[int]:
    return [other for other in places[: places.index(place)] if decided[other, place].winner is not None]


def _unbeaten(places: list[int], decided: Contests) -> list[int]:
    return [place for place in places if not _beaten_by(place, places, decided)]


def _without_empty(entrants: list[Entrant], resampling: Resampling, best: list[int]) -> tuple[int, list[int]] | None:
    """The verdict again, on the utterances that every system answered. None unless it differs."""
    answered = ~np.any([are_empty(one.system)[one.order] for one in entrants], axis=0)
    if answered.all() or not answered.any():
        return None
    own = [one.among(answered.nonzero()[0]) for one in entrants]
    found = _unbeaten(places_of([one.rows for one in own]), contests(own, resampling))
    return None if set(found) == set(best) else (int(answered.sum()), found)


def _order(baseline: System, system: System) -> NDArray[np.int64]:
    """Where each of the baseline's rows is in the system."""
    # Ids that no two systems share may number a table's rows, or name each system's own files.
    in_step = np.array_equal(baseline.reference_hashes, system.reference_hashes)
    if baseline.ids and system.ids and not (in_step and set(baseline.ids).isdisjoint(system.ids)):
        for having, lacking in ((baseline, system), (system, baseline)):
            if missing := set(having.ids or ()).difference(lacking.ids or ()):
                raise InputError(
                    f"{lacking.name} lacks {len(missing)} id(s) of {having.name}, such as {min(missing)!r}. "
                    "Give every system the same utterances, with an empty prediction where one wrote nothing."
                    + (" If only some follow the STM's segments, pass --layout whole." if having.drawn_by else "")
                )
        positions = {key: index for index, key in enumerate(system.ids)}
        order = np.array([positions[key] for key in baseline.ids])
    elif len(system.counts) != len(baseline.counts):
        raise InputError(
            f"{system.name} has {len(system.counts)} rows and {baseline.name} has {len(baseline.counts)}. "
            "Give every system the same utterances."
        )
    else:
        order = np.arange(len(system.counts))
    if (differing := np.flatnonzero(system.reference_hashes[order] != baseline.reference_hashes)).size:
        place = f"id {baseline.ids[differing[0]]!r}" if baseline.ids else f"row {differing[0] + 1}"
        raise InputError(
            f"{system.name} and {baseline.name} have different references at {place} ({differing.size} row(s) in all). "
            "Score every system against the same references, with ids if the rows are in different orders."
        )
    return order
