"""The self-contained HTML report of a summary or a comparison."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sn_wer.analysis import Comparison, Evidence, Summary
from sn_wer.errors import InputError
from sn_wer.reports.alignment_data import utterances_json
from sn_wer.reports.page import templates, write_page
from sn_wer.reports.score_tables import caveats, extent, gap_sentences, tables_of
from sn_wer.reports.sentences import writing_sentence
from sn_wer.reports.tables import Table, percent
from sn_wer.text.writing_systems import MIXED, NO_SCRIPT

_PAIRS_SHOWN = 15
_SCRIPT_NAMES = {NO_SCRIPT: "Numbers and signs", MIXED: "Mixed within a word", "Oriya": "Odia"}


def write_report(path: str | os.PathLike[str], analysis: Summary | Comparison, notes: Sequence[str] = ()) -> None:
    """Write the report. Its systems must have been scored with `evidence=Evidence()`."""
    write_page(path, report_html(analysis, notes))


def report_html(analysis: Summary | Comparison, notes: Sequence[str] = ()) -> str:
    if isinstance(analysis, Summary):
        summaries: Sequence[Summary] = [analysis]
        result = analysis.result
        wer, sn_wer, lexical_wer = map(percent, (result.wer, result.sn_wer, result.lexical_wer))
        rates = f"WER is {wer}, and SN-WER is {sn_wer}. Lexical WER, which counts only real errors, is {lexical_wer}."
        findings = [(writing_sentence(result), rates)]
    else:
        summaries, findings = analysis.summaries, [gap_sentences(difference) for difference in analysis.differences]
        notes = [*notes, *caveats(analysis)]
    evidence = [(summary.system.name, _evidence_of(summary)) for summary in summaries]
    return templates.get_template("report.html").render(
        names=[name for name, _ in evidence],
        extent=extent(summaries[0].result),
        findings=findings,
        notes=notes,
        bars=[(summary.system.name, summary.result) for summary in summaries],
        tables=tables_of(analysis),
        tallies=[(name, _tallies(found)) for name, found in evidence],
        shortened=[
            (name, len(found.utterances()), found.seen)
            for name, found in evidence
            if len(found.utterances()) < found.seen
        ],
        utterances=utterances_json([found for _, found in evidence]),
    )


def _evidence_of(summary: Summary) -> Evidence:
    if summary.system.evidence is None:
        raise InputError("A report needs the words: score with score_rows(..., evidence=Evidence()).")
    return summary.system.evidence


def _tallies(evidence: Evidence) -> list[Table]:
    scripts = [
        (_SCRIPT_NAMES.get(script, script), f"{count:,}", percent(count / evidence.scripts.total()))
        for script, count in evidence.scripts.most_common()
    ]
    return [
        Table("Scripts written", ("Script", "Words", "Share"), scripts),
        _commonest("Commonest real confusions", ("Reference", "Prediction"), evidence.confusions),
        _commonest("Commonest forgiven pairs", ("Reference", "Prediction", "As"), evidence.forgiven),
    ]


def _commonest(title: str, header: Sequence[str], pairs: Counter[Any]) -> Table:
    rows = [(*pair, f"{count:,}") for pair, count in pairs.most_common(_PAIRS_SHOWN)]
    return Table(title, (*header, "Times"), rows, text_columns=range(len(header)))
