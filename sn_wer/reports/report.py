"""The self-contained HTML report of a summary or a comparison."""

import os
from collections.abc import Sequence

from sn_wer.analysis import Comparison, Evidence, Summary
from sn_wer.errors import InputError
from sn_wer.reports.alignment_data import utterances_json
from sn_wer.reports.headline import Headline, headline, shown_names, suspect_sentences
from sn_wer.reports.language_notes import language_sentences
from sn_wer.reports.page import templates, write_page
from sn_wer.reports.score_tables import RIVALS_NOTE, page_tables
from sn_wer.reports.sentences import extent, number_sentences, odd_row_sentences, writing_sentence
from sn_wer.reports.tables import Table, percent
from sn_wer.reports.word_tables import confusion_tables, suspects_table, wrong_number_tables
from sn_wer.text.writing_systems import MIXED, NO_SCRIPT

_PAIRS_SHOWN = 10
_SUSPECTS_SHOWN = 500
_SCRIPT_NAMES = {NO_SCRIPT: "Numbers and signs", MIXED: "Mixed within a word", "Oriya": "Odia"}


def write_report(path: str | os.PathLike[str], analysis: Summary | Comparison, notes: Sequence[str] = ()) -> None:
    """Write the report. Its systems must have been scored with `evidence=Evidence()`."""
    write_page(path, report_html(analysis, notes))


def report_html(analysis: Summary | Comparison, notes: Sequence[str] = ()) -> str:
    suspects = None
    if isinstance(analysis, Summary):
        summaries: Sequence[Summary] = [analysis]
        result = analysis.result
        wer, sn_wer, lexical_wer = map(percent, (result.wer, result.sn_wer, result.lexical_wer))
        rates = f"WER is {wer}, and SN-WER is {sn_wer}. Lexical WER, which counts only real errors, is {lexical_wer}."
        reasons = [*language_sentences(analysis.system), rates, *number_sentences(analysis)]
        top = Headline(writing_sentence(result), [*reasons, *odd_row_sentences(analysis)])
        if analysis.rivals:
            top = Headline(f"One score for each {analysis.rivals}.", [RIVALS_NOTE])
    else:
        summaries, top = analysis.summaries, headline(analysis)
        top.reasons.extend(suspect_sentences(analysis))
        suspects = suspects_table(analysis, _SUSPECTS_SHOWN) if analysis.suspect_references else None
    names = shown_names([summary.system.name for summary in summaries])
    evidence = list(zip(names, map(_evidence_of, summaries), strict=True))
    results = summaries[0].rival_results or list(zip(names, (summary.result for summary in summaries), strict=True))
    return templates.get_template("report.html").render(
        names=names,
        extent=extent(summaries[0].system),
        headline=top,
        notes=notes,
        bars=sorted(results, key=lambda bar: bar[1].lexical_wer),
        tables=page_tables(analysis),
        suspects=suspects,
        systems=[name for name, _ in results],
        tallies=list(zip(names, map(_tallies, summaries), map(wrong_number_tables, summaries), strict=True)),
        shortened=[
            (name, len(found.utterances()), found.seen)
            for name, found in evidence
            if len(found.utterances()) < found.seen
        ],
        utterances=utterances_json(
            [found for _, found in evidence], summaries[0].rivals, [name for name, _ in results]
        ),
    )


def _evidence_of(summary: Summary) -> Evidence:
    if summary.system.evidence is None:
        raise InputError("A report needs the words: score with score_rows(..., evidence=Evidence()).")
    return summary.system.evidence


def _tallies(summary: Summary) -> list[Table]:
    evidence = _evidence_of(summary)
    scripts = [
        (_SCRIPT_NAMES.get(script, script), f"{count:,}", percent(count / evidence.scripts.total()))
        for script, count in evidence.scripts.most_common()
    ]
    forgiven = [(*pair, f"{count:,}") for pair, count in evidence.forgiven.most_common(_PAIRS_SHOWN)]
    return [
        *confusion_tables(summary),
        Table("Commonest forgiven pairs", ("Reference", "Prediction", "As", "Times"), forgiven, text_columns=range(3)),
        Table("Scripts written", ("Script", "Words", "Share"), scripts),
    ]
