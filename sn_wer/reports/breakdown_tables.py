"""A table for each column that a result is broken down by."""

from collections.abc import Sequence

from sn_wer.analysis import Comparison, Summary
from sn_wer.analysis.summary import Group
from sn_wer.analysis.system import NO_VALUE
from sn_wer.reports.comparison_tables import standing
from sn_wer.reports.sentences import INTERVAL, counted, some_of
from sn_wer.reports.tables import Table, percent, span
from sn_wer.scoring.result import Result

_RATES = {"WER": "wer", "SN-WER": "sn_wer", "Lexical WER": "lexical_wer", "Off script": "off_script_rate"}
_POOLED, _MACRO = "Pooled", "Macro average"

_Cells = dict[str, str]
"""A row's figures, by their headings."""


def breakdown_table(summary: Summary, column: str) -> Table:
    headings = ["Utterances", "Words", "WER", "SN-WER", "Lexical WER", INTERVAL, "Off script", *_more([summary])]
    lines = [
        *((name or NO_VALUE, cells) for name, cells in _groups(summary, column).items()),
        *_totals(summary, column),
    ]
    rows = [(name, *(cells.get(heading, "") for heading in headings)) for name, cells in lines]
    return Table(f"By {column}", (column, *headings), rows, _wordless(summary, column))


def verdicts_table(comparison: Comparison, names: Sequence[str], column: str) -> Table:
    """Each group's systems, from the best down."""
    summaries, verdicts = comparison.summaries, comparison.group_verdicts[column]
    figures, lines, unshared = [_groups(summary, column) for summary in summaries], [], []
    for group, verdict in verdicts.items():
        places = [place for place in verdict.places if group in figures[place]]
        for place in places:
            ahead = verdict.beaten_by.get(place)
            outcome = standing(None if ahead is None else names[ahead], len(verdict.best))
            outcome = "too few to tell" if verdict.is_too_small else outcome
            lines.append((group or NO_VALUE, place, outcome, figures[place][group]))
        if any(summaries[place].breakdowns[column][group].counts.utterances > verdict.utterances for place in places):
            unshared.append(group or NO_VALUE)
    totals = [(name, at, "", cells) for at in comparison.places for name, cells in _totals(summaries[at], column)]
    lines += sorted(totals, key=lambda line: line[0] == _MACRO)
    headings = ["Lexical WER", INTERVAL, "SN-WER", "WER", *_more(summaries), "Utterances"]
    rows = [
        (group, names[place], outcome, *(cells.get(heading, "") for heading in headings))
        for group, place, outcome, cells in lines
    ]
    small = [group or NO_VALUE for group, verdict in verdicts.items() if verdict.is_too_small]
    unit, tested = summaries[0].resampling.by or "utterance", len(verdicts) - len(small)
    notes = [
        *[f"The verdicts are corrected for {counted(tested, 'group')} and {len(names)} systems."] * bool(tested),
        *[f"Too small for a verdict: {some_of(small)}. On so few {unit}s, any lead could be chance."] * bool(small),
        *[f"The systems' rows differ in {some_of(unshared)}. A verdict is on those that all share."] * bool(unshared),
        *_wordless(summaries[0], column),
    ]
    return Table(f"By {column}", (column, "System", "Verdict", *headings), rows, notes, range(3))


def _more(summaries: Sequence[Summary]) -> list[str]:
    has_numbers = any(summary.numbers.said for summary in summaries)
    return ["Numbers"] * has_numbers + ["Keyword recall"] * any(summary.keywords for summary in summaries)


def _groups(summary: Summary, column: str) -> dict[str, _Cells]:
    results = summary.breakdowns.get(column, {})
    return {name: _cells(result, summary.groups[column][name]) for name, result in results.items()}


def _totals(summary: Summary, column: str) -> list[tuple[str, _Cells]]:
    whole = Group(summary.intervals, summary.numbers, summary.keywords.total if summary.keywords else None)
    lines = [] if summary.rivals else [(_POOLED, _cells(summary.result, whole))]
    if column == summary.language_breakdown and (macro := summary.macro_average):
        lines.append((_MACRO, {heading: percent(macro[name]) for heading, name in _RATES.items()}))
    return lines


def _cells(result: Result, group: Group) -> _Cells:
    return {
        "Utterances": f"{result.counts.utterances:,}",
        "Words": f"{result.reference_words:,}",
        **{heading: percent(getattr(result, name)) for heading, name in _RATES.items()},
        INTERVAL: span(group.intervals["lexical_wer"]),
        "Numbers": percent(group.numbers.accuracy),
        "Keyword recall": percent(group.keywords.recall if group.keywords else None),
    }


def _wordless(summary: Summary, column: str) -> list[str]:
    if column != summary.language_breakdown or not summary.macro_average:
        return []
    return [
        f"{name or NO_VALUE} has no reference words, so it is not in the macro average."
        for name, result in summary.breakdowns[column].items()
        if not result.reference_words
    ]
