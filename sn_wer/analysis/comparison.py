"""Test each system against the first, on the utterances that they share."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.resampling import Interval, Resampling, interval, paired_p_value, resampled_rates
from sn_wer.analysis.summary import RATE_COLUMNS, Summary, summarize, units_of
from sn_wer.analysis.system import System
from sn_wer.errors import InputError

METRICS = ("wer", "sn_wer")


@dataclass(frozen=True)
class Difference:
    """A gap is the system's rate less the baseline's, so a negative one favours the system."""

    system: str
    baseline: str
    wer_gap: float
    sn_wer_gap: float
    wer_gap_interval: Interval | None
    sn_wer_gap_interval: Interval | None
    narrowing: float | None
    """The share of the WER gap that is script: over 1 if the order flips, under 0 if the gap widens."""
    p_value: float
    """For the SN-WER gap."""
    wer_p_value: float


@dataclass(frozen=True)
class Comparison:
    summaries: tuple[Summary, ...]
    differences: tuple[Difference, ...]

    def ranks(self, metric: str) -> list[int]:
        """Each system's place, from 1. Equal systems share a place."""
        rates = [getattr(summary.result, metric) for summary in self.summaries]
        return [1 + sum(other < rate for other in rates) for rate in rates]

    def ranking(self, metric: str) -> list[str]:
        """The systems' names, best first."""
        ranked = sorted(self.summaries, key=lambda summary: getattr(summary.result, metric))
        return [summary.system.name for summary in ranked]

    def as_dict(self) -> dict[str, object]:
        return {
            "systems": [{"name": summary.system.name, **summary.as_dict()} for summary in self.summaries],
            "comparisons": [asdict(difference) for difference in self.differences],
            "ranking": {metric: self.ranking(metric) for metric in METRICS},
        }


def compare(systems: Sequence[System], by: Iterable[str] = (), resampling: Resampling | None = None) -> Comparison:
    """Compare each system with the first. They are matched by id, or by position where they have no ids."""
    if len(systems) < 2:
        raise InputError("A comparison needs at least two systems.")
    resampling, columns = resampling or Resampling(), [by] if isinstance(by, str) else list(by)
    differences = tuple(_difference(systems[0], system, resampling) for system in systems[1:])
    return Comparison(tuple(summarize(system, columns, resampling) for system in systems), differences)


def _difference(baseline: System, system: System, resampling: Resampling) -> Difference:
    if system.result.settings != baseline.result.settings:
        raise InputError(f"{system.name} and {baseline.name} were scored with different settings. Use one Scorer.")
    paired = np.hstack([baseline.columns(*RATE_COLUMNS), system.columns(*RATE_COLUMNS)[_order(baseline, system)]])
    units = units_of(baseline, paired, resampling)
    rates = resampled_rates(units, resampling)
    wer_gap, sn_wer_gap = (getattr(system.result, metric) - getattr(baseline.result, metric) for metric in METRICS)
    return Difference(
        system.name,
        baseline.name,
        wer_gap,
        sn_wer_gap,
        interval(rates[:, 2] - rates[:, 0], len(units)),
        interval(rates[:, 3] - rates[:, 1], len(units)),
        1 - sn_wer_gap / wer_gap if wer_gap else None,
        paired_p_value(units[:, 2:4], units[:, 6:8], resampling),
        paired_p_value(units[:, 0:2], units[:, 4:6], resampling),
    )


def _order(baseline: System, system: System) -> NDArray[np.int64]:
    """Where each of the baseline's rows is in the system."""
    if baseline.ids and system.ids:
        for having, lacking in ((baseline, system), (system, baseline)):
            if missing := set(having.ids or ()).difference(lacking.ids or ()):
                raise InputError(
                    f"{lacking.name} lacks {len(missing)} id(s) of {having.name}, such as {min(missing)!r}. "
                    "Give every system the same utterances, with an empty prediction where one wrote nothing."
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
