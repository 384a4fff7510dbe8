"""Run every model over every data set and language, in one process or in several."""

import platform
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import NamedTuple

from sn_wer.errors import InputError
from sn_wer.harness import NotOfferedError
from sn_wer.harness.data import check_options, open_source
from sn_wer.harness.data.clips import ClipSource
from sn_wer.harness.models import open_recognizer
from sn_wer.harness.options import GridOptions
from sn_wer.harness.origins import folder_name
from sn_wer.harness.outcome import Outcome, finish_run
from sn_wer.harness.processes import Processes, joined_processes
from sn_wer.harness.run_folder import RunFolder
from sn_wer.harness.transcription import Run, transcribe_share
from sn_wer.harness.verdicts import Verdict, verdicts_of
from sn_wer.languages.registry import Language, find_language
from sn_wer.reports.terminal import progress_bar
from sn_wer.scoring.scorer import Scorer

_RECORDED_PACKAGES = ("sn-wer", "datasets", "soundfile", "soxr")

Say = Callable[[str], None]


class Results(NamedTuple):
    runs: list[Outcome]
    verdicts: list[Verdict]


def run_grid(grid: GridOptions, scorer: Scorer, say: Say) -> Results:
    """Of several processes, only the main one gets the results and says anything."""
    outcomes = []
    with joined_processes() as processes:
        runs = _plan(grid, scorer, say if processes.is_main else lambda _: None)
        processes.gather(None)  # no folder is written while another process still checks it
        while runs:  # dropping each run frees its model after its last one
            outcomes += _carry_out(runs.pop(0), scorer, processes, say)
    return Results(outcomes, list(verdicts_of(outcomes, scorer)))


def _plan(grid: GridOptions, scorer: Scorer, say: Say) -> list[Run]:
    """Check every cell before the first clip, so that a mistake does not wait for hours."""
    check_options([dataset for dataset, _ in grid.data], grid.data_options)
    absent: list[str] = []
    notices: list[str] = []
    sources = list(_sources(grid, scorer, absent))
    models = [model for place, model in enumerate(grid.models) if model not in grid.models[:place]]
    recognizers = [open_recognizer(model, grid.engine_options) for model in models] if sources else []
    runs: dict[Path, Run] = {}
    for recognizer, (source, language) in product(recognizers, sources):
        try:
            decoding = recognizer.decoding(language, grid.decoding_options)
        except NotOfferedError as error:
            absent.append(str(error))
            continue
        notices += recognizer.notices(language, grid.decoding_options)
        path = grid.output / folder_name(recognizer.stored_name) / folder_name(source.name) / language.code
        if path in runs:
            raise InputError(f"Two of these runs would share {path}. Run them apart, each with its own --output.")
        folder = RunFolder(path)
        folder.record()
        runs[path] = Run(
            recognizer=recognizer,
            revision=recognizer.revision(decoding),
            decoding=decoding,
            source=source,
            language=language,
            limit=grid.limit,
            folder=folder,
        )
    if not runs:
        raise InputError(" ".join(absent))
    for notice in dict.fromkeys([*notices, *(f"Left out: {reason}" for reason in absent)]):
        say(notice)
    return list(runs.values())


def _sources(grid: GridOptions, scorer: Scorer, absent: list[str]) -> Iterator[tuple[ClipSource, Language]]:
    for dataset, language in dict.fromkeys((dataset, find_language(name)) for dataset, name in grid.data):
        scorer.check(language)
        try:
            yield open_source(dataset, language, grid.data_options), language
        except NotOfferedError as error:
            absent.append(str(error))


def _carry_out(run: Run, scorer: Scorer, processes: Processes, say: Say) -> list[Outcome]:
    scoring = {name: value for name, value in asdict(scorer.settings).items() if name != "library"}
    settings, recognizer = run.settings() | {"scoring": scoring}, run.recognizer
    packages = (*_RECORDED_PACKAGES, *recognizer.packages)
    session = {
        "device": recognizer.device,
        "processes": processes.total,
        "batch_size": recognizer.batch_size,
        "versions": {"python": platform.python_version(), **{name: version(name) for name in packages}},
    }
    with ExitStack() as stack:
        if processes.is_main:
            stack.enter_context(run.folder.locked())
            if run.folder.set_aside_format_1():
                say(f"The run by SN-WER 0.1.0 is kept in {run.folder.format_1}, and its clips are transcribed anew.")
            if kept := run.folder.begin(settings, session):
                say(f"{run.folder.transcripts} was edited, and is kept in {kept}.")
        processes.gather(None)
        title = f"{recognizer.name}, {run.source.name}, {run.language.code}"
        with progress_bar(title, run.size, shown=processes.is_main) as advance:
            share = transcribe_share(run, processes, advance)
        shares = processes.gather(share)
        return [finish_run(run, shares, scorer, settings)] if processes.is_main else []
