"""One system's result, with its intervals and breakdowns."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.resampling import Interval, Resampling, interval, resampled_rates
from sn_wer.analysis.system import LANGUAGE_COLUMN, System
from sn_wer.errors import InputError
from sn_wer.scoring.result import Counts, Result

RATE_COLUMNS = ("errors", "reference_words", "sn_errors", "reference_words")
_AVERAGED = ("sn_wer", "wer", "raw_wer", "sn_cer", "cer", "off_script_rate")


@dataclass(frozen=True)
class Summary:
    system: System
    intervals: dict[str, Interval | None]
    """For "wer", "sn_wer" and their "gap". None where there is only one unit to resample."""
    resampling: Resampling
    breakdowns: dict[str, dict[str, Result]]
    macro_average: dict[str, float] | None
    """Each language weighs the same. None with one language."""

    @property
    def result(self) -> Result:
        return self.system.result

    def as_dict(self) -> dict[str, object]:
        found = self.result.as_dict() | {"intervals": self.intervals, "resampling": asdict(self.resampling)}
        if self.breakdowns:
            found["by"] = {
                column: {name: result.as_dict() for name, result in groups.items()}
                for column, groups in self.breakdowns.items()
            }
        return found | ({"macro_average": self.macro_average} if self.macro_average else {})


def summarize(system: System, by: Iterable[str] = (), resampling: Resampling | None = None) -> Summary:
    """Add 95% intervals, and a breakdown by each column of `by`. Several languages are always broken down."""
    resampling = resampling or Resampling()
    units = units_of(system, system.columns(*RATE_COLUMNS), resampling)
    wer, sn_wer = resampled_rates(units, resampling).T
    resampled = {"wer": wer, "sn_wer": sn_wer, "gap": wer - sn_wer}
    several = len(system.result.languages) > 1
    columns = [*([LANGUAGE_COLUMN] if several else []), *([by] if isinstance(by, str) else by)]
    breakdowns = {column: _break_down(system, column) for column in columns}
    macro_average = None
    if several:
        results = [
            result for result in breakdowns[LANGUAGE_COLUMN].values() if result.languages and result.reference_words
        ]
        macro_average = {name: fmean([getattr(result, name) for result in results] or [0]) for name in _AVERAGED}
    intervals = {name: interval(rates, len(units)) for name, rates in resampled.items()}
    return Summary(system, intervals, resampling, breakdowns, macro_average)


def units_of(system: System, values: NDArray[np.integer], resampling: Resampling) -> NDArray[np.integer]:
    """Sum rows of values, in the system's order, into the units that are resampled."""
    if resampling.by is None:
        return values
    grouping = system.grouping(resampling.by)
    if "" in grouping.names:
        row = grouping.codes.index(grouping.names[""]) + 1
        raise InputError(f"{system.name}, row {row}: {resampling.by!r} is empty. Fill it in to resample by it.")
    return grouping.sum(values)


def _break_down(system: System, column: str) -> dict[str, Result]:
    grouping, by_language = system.grouping(column), system.grouping(LANGUAGE_COLUMN)
    codes = list(by_language.names)
    languages: list[set[str]] = [set() for _ in grouping.names]
    for group, language in set(zip(grouping.codes, by_language.codes, strict=True)):
        languages[group].add(codes[language])
    totals = grouping.sum(system.counts).tolist()
    return {
        name: Result(Counts(*totals[group]), system.result.settings, frozenset(languages[group] - {""}))
        for name, group in sorted(grouping.names.items())
    }
