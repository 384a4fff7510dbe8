"""Score a finished run, and store the scores and the report beside its transcripts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sn_wer.analysis import Evidence, score_rows, summarize
from sn_wer.errors import InputError
from sn_wer.files import read_table
from sn_wer.harness.transcription import Run, Share
from sn_wer.reports import write_report
from sn_wer.scoring.result import Result
from sn_wer.scoring.scorer import Scorer


@dataclass(frozen=True)
class Outcome:
    model: str
    dataset: str
    language: str
    folder: Path
    result: Result | None
    """None if no clip could be read."""
    paper_result: Result | None
    """By the first of the paper's methods that can serve the language."""
    unreadable: dict[str, str]
    real_time_factor: float | None
    """Seconds of work for a second of audio, in this session. None if nothing was left to do."""


def score_run(run: Run, shares: Sequence[Share], scorer: Scorer) -> Outcome:
    folder = run.folder
    unreadable = dict(sorted(item for share in shares for item in share.unreadable.items()))
    audio_seconds = sum(share.audio_seconds for share in shares)
    real_time_factor = max(share.wall_seconds for share in shares) / audio_seconds if audio_seconds else None
    result = paper_result = None
    folder.update(unreadable=unreadable, **({"real_time_factor": real_time_factor} if real_time_factor else {}))
    if folder.transcripts.stat().st_size:
        system = score_rows(read_table(folder.transcripts), run.recognizer.name, scorer, evidence=Evidence())
        summary = summarize(system)
        result, paper_result = system.result, _by_the_paper(folder.transcripts)
        folder.update(signature=result.signature, scores=summary.as_dict())
        notes = [f"{len(unreadable)} unreadable clip(s) left out: {', '.join(unreadable)}"] if unreadable else []
        write_report(folder.path / "report.html", summary, notes)
    names = run.recognizer.name, run.source.name, run.language.code
    return Outcome(*names, folder.path, result, paper_result, unreadable, real_time_factor)


def _by_the_paper(transcripts: Path) -> Result | None:
    for method in ("itrans", "icu"):
        with suppress(InputError):
            return Scorer(method).score_pairs(row.pair for row in read_table(transcripts))
    return None
