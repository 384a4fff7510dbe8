"""Put a summary or a comparison into tables and plain sentences."""

from dataclasses import replace

from sn_wer.analysis import Comparison, Summary
from sn_wer.analysis.system import CROSS
from sn_wer.reports.breakdown_tables import breakdown_table, verdicts_table
from sn_wer.reports.comparison_tables import contests_table, gaps_table, systems_table
from sn_wer.reports.headline import headline, names_in, shown_names, suspect_sentences
from sn_wer.reports.language_notes import language_sentences, leads_with_cer
from sn_wer.reports.sentences import (
    INTERVAL,
    extent,
    number_sentences,
    odd_row_sentences,
    real_errors_sentence,
    removal_sentences,
    resampled_sentence,
    writing_sentence,
)
from sn_wer.reports.tables import Table, draw, percent, span
from sn_wer.reports.word_tables import confusion_tables, keyword_tables, suspects_table

RIVALS_NOTE = "These systems share their clips, so they are not pooled. `sn-wer compare` says which is better."


def render(analysis: Summary | Comparison, style: str = "text") -> str:
    """The tables that the command prints, as "text", "markdown" or "latex"."""
    return draw(tables_of(analysis), style)


def tables_of(analysis: Summary | Comparison, *, confusions: bool = False, suspects: bool = False) -> list[Table]:
    """A comparison is its headline and one table, and then only what was asked for."""
    summaries = [analysis] if isinstance(analysis, Summary) else analysis.summaries
    names = shown_names([summary.system.name for summary in summaries])
    if isinstance(analysis, Comparison):
        title, reasons = headline(analysis)
        reasons += [f"{text} `sn-wer compare --suspects` lists them." for text in suspect_sentences(analysis)] * (
            not suspects
        )
        tables = [Table(title, (), (), reasons), systems_table(analysis, names)]
        tables += [verdicts_table(analysis, names, column) for column in dict.fromkeys(analysis.by)]
        tables += [suspects_table(analysis)] if suspects else []
    elif analysis.rivals:
        notes = [RIVALS_NOTE, *language_sentences(analysis.system), f"Signature: {analysis.result.signature}"]
        columns = [column for column in analysis.breakdowns if analysis.rivals in column.split(CROSS)]
        return [replace(breakdown_table(analysis, column), notes=notes) for column in columns]
    else:
        tables = [_summary_table(analysis, *names), *(breakdown_table(analysis, one) for one in analysis.breakdowns)]
    tables += keyword_tables(summaries, names)
    for summary, name in zip(summaries, names, strict=True) if confusions else ():
        tables += confusion_tables(summary, f" of {name}" if len(names) > 1 else "")
    return tables


def page_tables(analysis: Summary | Comparison) -> list[Table]:
    """All the figures, for a page that has its own headline."""
    if isinstance(analysis, Summary):
        return tables_of(analysis)
    names = names_in(analysis)
    return [
        systems_table(analysis, names),
        contests_table(analysis, names),
        *(verdicts_table(analysis, names, column) for column in analysis.group_verdicts),
        *keyword_tables(analysis.summaries, names),
        gaps_table(analysis, names),
    ]


def _summary_table(summary: Summary, name: str) -> Table:
    result, intervals = summary.result, summary.intervals
    rows = [
        ("Raw WER", percent(result.raw_wer), "", "the text as it was written"),
        ("WER", percent(result.wer), span(intervals["wer"]), "formatting aside"),
        ("SN-WER", percent(result.sn_wer), span(intervals["sn_wer"]), "script aside too"),
        ("Lexical WER", percent(result.lexical_wer), span(intervals["lexical_wer"]), "spelling, spacing, numbers too"),
        ("Only script", percent(result.wer - result.sn_wer), span(intervals["gap"]), "WER less SN-WER"),
        ("CER", percent(result.cer), "", "WER for characters"),
        ("SN-CER", percent(result.sn_cer), "", "SN-WER for characters"),
        ("Off script", percent(result.off_script_rate), "", "words written in another script"),
    ]
    if leads_with_cer(summary.system):
        rows.sort(key=lambda row: not row[0].endswith("CER"))
    notes = [
        *language_sentences(summary.system),
        writing_sentence(result),
        f"{real_errors_sentence(result)} {resampled_sentence(summary)}",
        *number_sentences(summary),
        *odd_row_sentences(summary),
        *removal_sentences(result),
        f"Signature: {result.signature}",
    ]
    return Table(f"{name}: {extent(summary.system)}", ("", "Rate", INTERVAL, "Meaning"), rows, notes, (0, 3))
