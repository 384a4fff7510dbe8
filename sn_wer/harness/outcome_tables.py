"""Put a grid's outcomes into tables."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from sn_wer.harness.outcome import Outcome
from sn_wer.harness.paper_grid import PAPER_LANGUAGES, REPORTED, REPORTED_EXTENSION
from sn_wer.reports.tables import Table, percent
from sn_wer.scoring.result import Result


def outcome_as_dict(outcome: Outcome) -> dict[str, object]:
    results = {name: getattr(outcome, name) for name in ("result", "paper_result")}
    return (
        vars(outcome)
        | {"folder": str(outcome.folder)}
        | {name: found and found.as_dict() for name, found in results.items()}
    )


def outcome_tables(outcomes: Sequence[Outcome], *, beside_paper: bool) -> list[Table]:
    header = ("Model", "Data", "Language", "Clips", "WER", "SN-WER", "Paper's method", "Off script", "RTF")
    notes = ["RTF is the real-time factor: seconds of work for a second of audio."]
    for outcome in outcomes:
        if outcome.unreadable:
            clips = "; ".join(f"{key} ({reason})" for key, reason in outcome.unreadable.items())
            notes.append(f"{len(outcome.unreadable)} unreadable clip(s), left out of {outcome.folder}: {clips}")
    notes += [f"Transcripts, scores and report: {outcome.folder}" for outcome in outcomes]
    runs = Table("Runs", header, list(map(_row, outcomes)), notes, (0, 1, 2))
    return [runs, _paper_table(outcomes)] if beside_paper else [runs]


def _row(outcome: Outcome) -> tuple[str, ...]:
    result, paper = outcome.result, outcome.paper_result
    clips = result.counts.utterances if result else 0
    return (
        outcome.model,
        outcome.dataset,
        outcome.language,
        f"{clips} of {clips + len(outcome.unreadable)}" if outcome.unreadable else str(clips),
        percent(result.wer if result else None),
        percent(result.sn_wer if result else None),
        f"{percent(paper.sn_wer)} {paper.settings.method}" if paper else "n/a",
        percent(result.off_script_rate if result else None),
        "n/a" if outcome.real_time_factor is None else f"{outcome.real_time_factor:.2f}",
    )


def _paper_table(outcomes: Sequence[Outcome]) -> Table:
    cells: dict[tuple[str, str], list[tuple[str, Result, Result]]] = defaultdict(list)
    for outcome in outcomes:
        if outcome.language in PAPER_LANGUAGES and outcome.result and outcome.paper_result:
            cells[outcome.dataset, outcome.model].append((outcome.language, outcome.result, outcome.paper_result))
    rows = []
    for cell, found in cells.items():
        languages, results, paper_results = zip(*found, strict=True)
        wer = fmean(result.wer for result in results)
        ours, papers = (fmean(result.sn_wer for result in group) for group in (results, paper_results))
        reported = "{:.2f}, {:.2f}, {:+.1%}".format(*REPORTED[cell]) if cell in REPORTED else "n/a"
        change = f"{papers / wer - 1:+.1%}" if wer else "n/a"
        rows.append((*cell, " ".join(languages), f"{wer:.2f}", f"{ours:.2f}", f"{papers:.2f}", change, reported))
    header = ("Data", "Model", "Languages", "WER", "SN-WER", "itrans", "Change", "As reported: WER, SN-WER, change")
    notes = ["Our figures are means over the languages; Change is that of itrans.", REPORTED_EXTENSION]
    return Table("Beside the paper", header, rows, notes, (0, 1, 2))
