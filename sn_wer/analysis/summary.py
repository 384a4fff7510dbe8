"""One system's result, with its intervals and breakdowns."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from sn_wer.analysis.confusions import Confusions
from sn_wer.analysis.keywords import KeywordCounts, KeywordScores
from sn_wer.analysis.numbers import NumberCounts, NumberScores
from sn_wer.analysis.odd_rows import OddRows, are_empty, have_flaw, odd_rows, ran_away
from sn_wer.analysis.resampling import FEWEST_UNITS, Interval, Resampling, Tallies, interval, resampled_rates
from sn_wer.analysis.system import LANGUAGE_COLUMN, Grouping, System, rows_by_code
from sn_wer.errors import InputError
from sn_wer.files.rows import Flaw
from sn_wer.scoring.result import Counts, Result

RATE_COLUMNS = ("errors", "reference_words", "sn_errors", "reference_words", "lexical_errors", "reference_words")
_WITH_INTERVALS = ("wer", "sn_wer", "gap", "lexical_wer")
_AVERAGED = ("sn_wer", "wer", "raw_wer", "sn_cer", "cer", "off_script_rate", "lexical_wer")
SCORED_AS = "language scored as"
"""Names the breakdown by language where the user's own column has that name."""


@dataclass(frozen=True)
class Group:
    """What a group of a breakdown has beside its result."""

    intervals: dict[str, Interval | None]
    numbers: NumberCounts
    keywords: KeywordCounts | None

    def as_dict(self) -> dict[str, object]:
        keywords = {} if self.keywords is None else {"keywords": self.keywords.as_dict()}
        return {"intervals": self.intervals, "numbers": self.numbers.as_dict(), **keywords}


@dataclass(frozen=True)
class Summary:
    """One system's rates, with their intervals and breakdowns."""

    system: System
    intervals: dict[str, Interval | None]
    """For "wer", "sn_wer", their "gap", and "lexical_wer". None under five units to resample."""
    resampling: Resampling
    breakdowns: dict[str, dict[str, Result]]
    groupings: dict[str, Grouping]
    """Those of the breakdowns."""
    macro_average: dict[str, float] | None
    """Each language weighs the same. None with one language."""
    rivals: str | None = None
    """The breakdown whose groups are rival systems, which are then never shown pooled."""

    @property
    def result(self) -> Result:
        return self.system.result

    @property
    def rival_results(self) -> list[tuple[str, Result]]:
        """Each system's, where the rows hold several. Otherwise empty."""
        return list(self.breakdowns[self.rivals].items()) if self.rivals else []

    @property
    def runaways(self) -> OddRows:
        return odd_rows(self.system, ran_away(self.system))

    @property
    def empty(self) -> OddRows:
        return odd_rows(self.system, are_empty(self.system))

    @property
    def flawed(self) -> dict[Flaw, tuple[OddRows, list[str]]]:
        """For each flaw that some rows have, their figures and their names."""
        return {
            flaw: (odd_rows(self.system, have_flaw(self.system, flaw)), list(dict.fromkeys(names.values())))
            for flaw, names in self.system.flawed.items()
        }

    @property
    def keywords(self) -> KeywordScores | None:
        return self.system.keywords

    @property
    def numbers(self) -> NumberScores:
        return self.system.numbers

    @cached_property
    def confusions(self) -> Confusions | None:
        return self.system.mistakes.commonest() if self.system.mistakes else None

    @cached_property
    def groups(self) -> dict[str, dict[str, Group]]:
        """Laid out like `breakdowns`."""
        return {column: _groups(self.system, grouping, self.resampling) for column, grouping in self.groupings.items()}

    @property
    def language_breakdown(self) -> str:
        return SCORED_AS if SCORED_AS in self.breakdowns else LANGUAGE_COLUMN

    def as_dict(self) -> dict[str, object]:
        found = self.result.as_dict() | {"intervals": self.intervals, "resampling": asdict(self.resampling)}
        found["removed"] = {"markup": self.result.counts.markup_removed, "ignored": self.result.counts.words_ignored}
        found |= {"runaways": asdict(self.runaways), "empty": asdict(self.empty), "numbers": self.numbers.as_dict()}
        found |= {flaw: asdict(rows) | {"names": names} for flaw, (rows, names) in self.flawed.items()}
        if self.confusions:
            found["confusions"] = self.confusions.as_dict()
        if self.keywords:
            found["keywords"] = self.keywords.as_dict()
        if self.breakdowns:
            found["by"] = {
                column: {
                    name: result.as_dict() | self.groups[column][name].as_dict() for name, result in groups.items()
                }
                for column, groups in self.breakdowns.items()
            }
        return found | ({"macro_average": self.macro_average} if self.macro_average else {})


def summarize(system: System, by: Iterable[str] = (), resampling: Resampling | None = None) -> Summary:
    """Add 95% intervals, and a breakdown by each column of `by`. Several languages are always broken down."""
    resampling = resampling or Resampling()
    resampling = replace(resampling, by=resampling.by or system.drawn_by)
    intervals = _intervals(summed(system.columns(*RATE_COLUMNS), unit_of_row(system, resampling)), resampling)
    groupings = {column: system.grouping(column) for column in ([by] if isinstance(by, str) else by)}
    macro_average = None
    if len(system.result.languages) > 1:
        if system.languages not in groupings.values():
            groupings = {SCORED_AS if LANGUAGE_COLUMN in groupings else LANGUAGE_COLUMN: system.languages} | groupings
        results = [result for result in _break_down(system, system.languages).values() if result.reference_words]
        macro_average = {name: fmean([getattr(result, name) for result in results] or [0]) for name in _AVERAGED}
    breakdowns = {column: _break_down(system, grouping) for column, grouping in groupings.items()}
    return Summary(system, intervals, resampling, breakdowns, groupings, macro_average)


def unit_of_row(system: System, resampling: Resampling) -> Tallies | None:
    """The number of the unit that each row is resampled with. None where each is a unit of its own."""
    if (by := resampling.by or system.drawn_by) is None:
        return None
    grouping = system.grouping(by)
    if "" in grouping.names:
        row = grouping.codes.index(grouping.names[""]) + 1
        raise InputError(f"{system.name}, row {row}: {by!r} is empty. Fill it in to resample by it.")
    return np.asarray(grouping.codes)


def summed(values: Tallies, codes: Tallies | None) -> Tallies:
    """The total of the rows that have each code, in the order of the codes that occur."""
    if codes is None:
        return values
    present, places = np.unique(codes, return_inverse=True)
    totals = np.zeros((len(present), values.shape[1]), np.int64)
    np.add.at(totals, places, values)
    return totals


def _intervals(units: Tallies, resampling: Resampling) -> dict[str, Interval | None]:
    if len(units) < FEWEST_UNITS:
        return dict.fromkeys(_WITH_INTERVALS)
    wer, sn_wer, lexical_wer = resampled_rates(units, resampling).T
    resampled = zip(_WITH_INTERVALS, (wer, sn_wer, wer - sn_wer, lexical_wer), strict=True)
    return {name: interval(rates, len(units)) for name, rates in resampled}


def _groups(system: System, grouping: Grouping, resampling: Resampling) -> dict[str, Group]:
    codes, units, rates = np.asarray(grouping.codes), unit_of_row(system, resampling), system.columns(*RATE_COLUMNS)
    numbers = summed(system.numbers.by_row(len(codes)), codes).tolist()
    keywords = summed(system.keywords.by_row(len(codes)), codes).tolist() if system.keywords else None
    return {
        name: Group(
            _intervals(summed(rates[rows], None if units is None else units[rows]), resampling),
            NumberCounts(*numbers[code]),
            KeywordCounts(*keywords[code]) if keywords else None,
        )
        for (name, code), rows in zip(grouping.names.items(), rows_by_code(codes, len(grouping.names)), strict=True)
    }


def _break_down(system: System, grouping: Grouping) -> dict[str, Result]:
    codes = list(system.languages.names)
    languages: list[set[str]] = [set() for _ in grouping.names]
    for group, language in set(zip(grouping.codes, system.languages.codes, strict=True)):
        languages[group].add(codes[language])
    totals = summed(system.counts, np.asarray(grouping.codes)).tolist()
    return {
        name: replace(system.result, counts=Counts._make(totals[group]), languages=frozenset(languages[group]))
        for name, group in sorted(grouping.names.items())
    }
