"""Put a summary or a comparison into tables and plain sentences."""

from collections.abc import Sequence

from sn_wer.analysis import Comparison, Summary
from sn_wer.analysis.comparison import Difference
from sn_wer.analysis.resampling import CONFIDENCE, Interval
from sn_wer.languages.registry import name_of
from sn_wer.reports.sentences import counted, real_errors_sentence, removal_sentences, writing_sentence
from sn_wer.reports.tables import Table, draw, percent
from sn_wer.scoring.result import Result

_INTERVAL = f"{CONFIDENCE:.0%} interval"
_BROKEN_DOWN = ("wer", "sn_wer", "lexical_wer", "off_script_rate")


def render(analysis: Summary | Comparison, style: str = "text") -> str:
    """The tables that the command prints, as "text", "markdown" or "latex"."""
    return draw(tables_of(analysis), style)


def tables_of(analysis: Summary | Comparison) -> list[Table]:
    if isinstance(analysis, Summary):
        return [_summary_table(analysis), *_breakdowns([analysis])]
    return [_systems_table(analysis), _differences_table(analysis), *_breakdowns(analysis.summaries)]


def _points(rate: float) -> str:
    return f"{100 * rate:+.1f}"


def _span(interval: Interval | None, *, signed: bool = False) -> str:
    return "n/a" if interval is None else " to ".join(map(_points if signed else percent, interval))


def extent(result: Result) -> str:
    languages = ", ".join(map(name_of, sorted(result.languages)))
    utterances, words = (
        counted(result.counts.utterances, "utterance"),
        counted(result.reference_words, "reference word"),
    )
    return f"{utterances}, {words}, {languages}"


def _resampled(summary: Summary) -> str:
    by = summary.resampling.by
    if summary.intervals["wer"] is None:
        return f"With only one {by or 'utterance'}, there is no interval."
    return f"Intervals resample {'utterances' if by is None else f'by {by}'}."


def _summary_table(summary: Summary) -> Table:
    result, intervals = summary.result, summary.intervals
    rows = [
        ("Raw WER", percent(result.raw_wer), "", "the text as it was written"),
        ("WER", percent(result.wer), _span(intervals["wer"]), "formatting aside"),
        ("SN-WER", percent(result.sn_wer), _span(intervals["sn_wer"]), "script aside too"),
        ("Lexical WER", percent(result.lexical_wer), _span(intervals["lexical_wer"]), "spelling, spacing, numbers too"),
        ("Only script", percent(result.wer - result.sn_wer), _span(intervals["gap"]), "WER less SN-WER"),
        ("CER", percent(result.cer), "", "WER for characters"),
        ("SN-CER", percent(result.sn_cer), "", "SN-WER for characters"),
        ("Off script", percent(result.off_script_rate), "", "words written in another script"),
    ]
    notes = [
        writing_sentence(result),
        f"{real_errors_sentence(result)} {_resampled(summary)}",
        *removal_sentences(result),
        f"Signature: {result.signature}",
    ]
    return Table(f"{summary.system.name}: {extent(result)}", ("", "Rate", _INTERVAL, "Meaning"), rows, notes, (0, 3))


def _systems_table(comparison: Comparison) -> Table:
    rows = [
        (
            summary.system.name,
            percent(summary.result.wer),
            str(wer_rank),
            percent(summary.result.sn_wer),
            _span(summary.intervals["sn_wer"]),
            str(sn_wer_rank),
            percent(summary.result.lexical_wer),
            percent(summary.result.off_script_rate),
        )
        for summary, wer_rank, sn_wer_rank in zip(
            comparison.summaries, comparison.ranks("wer"), comparison.ranks("sn_wer"), strict=True
        )
    ]
    header = ("System", "WER", "Rank", "SN-WER", _INTERVAL, "Rank", "Lexical WER", "Off script")
    signatures = dict.fromkeys(f"Signature: {summary.result.signature}" for summary in comparison.summaries)
    return Table(extent(comparison.summaries[0].result), header, rows, list(signatures))


def _differences_table(comparison: Comparison) -> Table:
    rows = []
    for difference in comparison.differences:
        rows += [
            (difference.system, "WER", _points(difference.wer_gap), _span(difference.wer_gap_interval, signed=True),
             _p(difference.wer_p_value), ""),
            ("", "SN-WER", _points(difference.sn_wer_gap), _span(difference.sn_wer_gap_interval, signed=True),
             _p(difference.p_value), percent(difference.narrowing)),
        ]  # fmt: skip
    notes = [sentence for difference in comparison.differences for sentence in gap_sentences(difference)]
    notes += caveats(comparison)
    return Table(
        f"Gaps to {comparison.differences[0].baseline}, in points (below 0 is better)",
        ("System", "Metric", "Gap", _INTERVAL, "p", "Narrowed by"),
        rows,
        [*notes, _resampled(comparison.summaries[0])],
        (0, 1),
    )


def caveats(comparison: Comparison) -> list[str]:
    if not any(summary.result.script_errors for summary in comparison.summaries):
        return []
    return ["Words in another script get the benefit of the doubt, which can be worth several points to their system."]


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def gap_sentences(difference: Difference) -> tuple[str, str]:
    """How much of the gap is script, and what is left of it."""
    pair = f"{difference.system} and {difference.baseline}"
    wer_gap, narrowing = f"{100 * abs(difference.wer_gap):.1f}", difference.narrowing
    if narrowing is None:
        script = f"{pair} have the same WER."
    elif narrowing > 1:
        script = f"Script explains all of the {wer_gap}-point WER gap between {pair}, and without it their order flips."
    elif narrowing < 0:
        script = f"Script explains none of the {wer_gap}-point WER gap between {pair}: without it the gap is wider."
    else:
        script = f"Script explains {narrowing:.0%} of the {wer_gap}-point WER gap between {pair}."
    if not difference.sn_wer_gap:
        return script, "Their SN-WER is the same."
    leader = difference.system if difference.sn_wer_gap < 0 else difference.baseline
    verdict = "more than chance would give" if difference.p_value < 1 - CONFIDENCE else "which could be chance"
    p_value = "p < 0.001" if difference.p_value < 0.001 else f"p = {difference.p_value:.3f}"
    return script, f"By SN-WER, {leader} leads by {100 * abs(difference.sn_wer_gap):.1f} points, {verdict} ({p_value})."


def _breakdowns(summaries: Sequence[Summary]) -> list[Table]:
    named = len(summaries) > 1
    tables = []
    for column in dict.fromkeys(column for summary in summaries for column in summary.breakdowns):
        rows, notes = [], dict[str, int]()
        for summary in summaries:
            groups = [(name or "(none)", result) for name, result in summary.breakdowns.get(column, {}).items()]
            lines = [(name, *_figures(result)) for name, result in [*groups, ("Pooled", summary.result)]]
            if column == summary.language_breakdown and (macro := summary.macro_average):
                lines.append(("Macro average", "", "", *(percent(macro[name]) for name in _BROKEN_DOWN)))
                wordless = [name for name, result in groups if not result.reference_words]
                notes |= {f"{name} has no reference words, so it is not in the macro average.": 0 for name in wordless}
            rows += [(summary.system.name, *line) if named else line for line in lines]
        header = (
            *(["System"] if named else []),
            column,
            "Utterances",
            "Words",
            "WER",
            "SN-WER",
            "Lexical WER",
            "Off script",
        )
        tables.append(Table(f"By {column}", header, rows, list(notes), (0, 1) if named else (0,)))
    return tables


def _figures(result: Result) -> tuple[str, ...]:
    rates = (percent(getattr(result, name)) for name in _BROKEN_DOWN)
    return f"{result.counts.utterances:,}", f"{result.reference_words:,}", *rates
