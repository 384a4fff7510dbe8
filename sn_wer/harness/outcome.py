"""What came of a run: its scores and report, stored in its folder, and its row in the grid's tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean

from sn_wer.analysis import Evidence, score_rows, summarize
from sn_wer.errors import InputError
from sn_wer.files import Columns, Row, read_table
from sn_wer.harness.paper_grid import PAPER_LANGUAGES, REPORTED, REPORTED_EXTENSION
from sn_wer.harness.run_folder import TRANSCRIPTS
from sn_wer.harness.transcription import Run, Share
from sn_wer.reports import write_report
from sn_wer.reports.tables import Table, percent
from sn_wer.scoring.result import Result
from sn_wer.scoring.scorer import Scorer

_NAMED_IN_A_NOTE = 5


@dataclass(frozen=True, kw_only=True)
class ClipCounts:
    scored: int
    reused: int
    looped: int
    hit_token_cap: int
    from_format_1: int = 0
    """Always 0 now. It is part of format 2."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    model: str
    dataset: str
    language: str
    folder: Path
    result: Result | None = None
    """None if no clip was transcribed."""
    paper_result: Result | None = None
    """By the first of the paper's methods that can serve the language."""
    clips: ClipCounts
    unreadable: dict[str, str]
    failed: dict[str, str]
    """The clips that the model gave no transcript of, and why."""
    real_time_factor: float | None
    """Seconds of work for a second of audio, in this session. None if nothing was left to do."""
    notes: list[str]

    def as_dict(self) -> dict[str, object]:
        results = {"result": self.result, "paper_result": self.paper_result}
        scores = {name: result and result.as_dict() for name, result in results.items()}
        return vars(self) | scores | {"folder": str(self.folder), "clips": asdict(self.clips)}


def finish_run(run: Run, shares: Sequence[Share], scorer: Scorer, settings: object) -> Outcome:
    """Put the processes' shares together in the data set's order, and score them."""
    entries = [entry for _, entry in sorted(item for share in shares for item in share.entries.items())]
    unreadable = dict(sorted(item for share in shares for item in share.unreadable.items()))
    failed = dict(sorted(item for share in shares for item in share.failed.items()))
    rows, loops = [entry.row for entry in entries], run.recognizer.loops
    looped = [row["id"] for row in rows if loops(row["prediction"]) and not loops(row["reference"])]
    capped = [entry.row["id"] for entry in entries if entry.hit_token_cap]
    clips = ClipCounts(
        scored=len(rows),
        reused=sum(share.reused for share in shares),
        looped=len(looped),
        hit_token_cap=len(capped),
    )
    audio_seconds = sum(share.audio_seconds for share in shares)
    real_time_factor = max(share.wall_seconds for share in shares) / audio_seconds if audio_seconds else None
    kept = run.folder.replace_results(
        rows,
        settings=settings,
        clips=asdict(clips),
        looped=looped,
        hit_token_cap=capped,
        unreadable=unreadable,
        failed=failed,
        real_time_factor=real_time_factor or _earlier_speed(run),
    )
    caveats = _caveats(run, {"unreadable": unreadable, "failed": failed}, looped, capped)
    outcome = Outcome(
        model=run.recognizer.name,
        dataset=run.source.name,
        language=run.language.code,
        folder=run.folder.path,
        clips=clips,
        unreadable=unreadable,
        failed=failed,
        real_time_factor=real_time_factor,
        notes=[
            *caveats,
            *([f"{clips.reused} of {clips.scored} transcript(s) were reused."] if clips.reused else []),
            *([f"The results that were here before are kept in {kept}."] if kept else []),
        ],
    )
    if not rows:
        return outcome
    system = score_rows(stored_rows(run.folder.path), run.recognizer.name, scorer, evidence=Evidence())
    summary = summarize(system)
    write_report(run.folder.report, summary, caveats)
    run.folder.update(signature=system.result.signature, scores=summary.as_dict(), files=run.folder.digests())
    return replace(outcome, result=system.result, paper_result=_by_the_paper(run.folder.path))


def stored_rows(folder: Path) -> Iterator[Row]:
    """They are one system's, whatever the data set's own columns may suggest."""
    return read_table(folder / TRANSCRIPTS, columns=Columns(system=""))


def _earlier_speed(run: Run) -> object:
    record = run.folder.record()
    return record.get("real_time_factor") if record["settings"].get("setup", run.setup) == run.setup else None


def _caveats(run: Run, left_out: dict[str, dict[str, str]], looped: list[str], capped: list[str]) -> list[str]:
    caveats = []
    for kind, reasons in left_out.items():
        ids_by_reason = defaultdict(list)
        for key, reason in reasons.items():
            ids_by_reason[reason].append(key)
        if listed := "; ".join(f"{_some(ids)} ({reason})" for reason, ids in ids_by_reason.items()):
            caveats.append(f"{len(reasons)} {kind} clip(s) left out: {listed}")
    if looped:
        can_retry = run.decoding.beams and not run.decoding.temperature_fallback
        advice = " --temperature-fallback decodes such clips again." if can_retry else ""
        caveats.append(f"{len(looped)} clip(s) looped, and each repeat counts as errors: {_some(looped)}.{advice}")
    if capped:
        cap = run.decoding.max_new_tokens
        caveats.append(f"{len(capped)} clip(s) hit the cap of {cap} tokens, and were cut there: {_some(capped)}.")
    return caveats


def _some(ids: list[str]) -> str:
    more = len(ids) - _NAMED_IN_A_NOTE
    return ", ".join(ids[:_NAMED_IN_A_NOTE]) + (f" and {more} more in run.json" if more > 0 else "")


def _by_the_paper(folder: Path) -> Result | None:
    for method in ("itrans", "icu"):
        with suppress(InputError):
            return Scorer(method).score_pairs(row.pair for row in stored_rows(folder))
    return None


def outcome_tables(outcomes: Sequence[Outcome], *, beside_paper: bool) -> list[Table]:
    header = (
        "Model",
        "Data",
        "Language",
        "Clips",
        "WER",
        "SN-WER",
        "Lexical WER",
        "Paper's method",
        "Off script",
        "RTF",
    )
    notes = ["RTF is the real-time factor: seconds of work for a second of audio."]
    for outcome in outcomes:
        notes += [f"Transcripts, scores and report: {outcome.folder}", *(f"  {note}" for note in outcome.notes)]
    runs = Table("Runs", header, list(map(_row, outcomes)), notes, (0, 1, 2))
    return [runs, _paper_table(outcomes)] if beside_paper else [runs]


def _row(outcome: Outcome) -> tuple[str, ...]:
    result, paper = outcome.result, outcome.paper_result
    clips, left_out = outcome.clips.scored, len(outcome.unreadable) + len(outcome.failed)
    return (
        outcome.model,
        outcome.dataset,
        outcome.language,
        f"{clips} of {clips + left_out}" if left_out else str(clips),
        percent(result.wer if result else None),
        percent(result.sn_wer if result else None),
        percent(result.lexical_wer if result else None),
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
