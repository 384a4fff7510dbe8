"""Run every model over every data set and language, and score each run."""

import platform
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

from accelerate import PartialState
from accelerate.utils import gather_object

from sn_wer.errors import InputError
from sn_wer.harness.clips import NotOfferedError, Source
from sn_wer.harness.data_options import DataOptions
from sn_wer.harness.devices import choose_device, join_processes
from sn_wer.harness.outcome import Outcome, score_run
from sn_wer.harness.recognizer import Recognizer
from sn_wer.harness.run_folder import RunFolder, folder_name
from sn_wer.harness.sources import check_options, open_source
from sn_wer.harness.transcription import Run, transcribe_share
from sn_wer.reports.terminal import progress_bar
from sn_wer.scoring.scorer import Scorer
from sn_wer.languages.registry import Language, find_language

_RECORDED_PACKAGES = ("sn-wer", "transformers", "torch", "datasets", "accelerate", "soundfile", "soxr")
_GPU_BATCH_SIZE = 16


@dataclass(frozen=True)
class Grid:
    models: Sequence[str]
    data: Sequence[tuple[str, str]]
    """Pairs of a data set and a language."""
    output: Path
    data_options: DataOptions = field(default_factory=DataOptions)
    limit: int | None = None
    detect_language: bool = False
    beams: int = 1
    device: str = "auto"
    batch_size: int | None = None


def run_grid(grid: Grid, scorer: Scorer, say: Callable[[str], None]) -> list[Outcome]:
    """Of several processes, only the main one gets the outcomes and says anything."""
    device = choose_device(grid.device)
    state = join_processes(device)
    # On a CPU a batch gains little, and waits for its slowest clip.
    batch_size = grid.batch_size or (1 if device == "cpu" else _GPU_BATCH_SIZE)
    runs = _plan(grid, scorer, state, say if state.is_main_process else lambda _: None)
    state.wait_for_everyone()  # no folder is written while another process still checks it
    outcomes = []
    while runs:  # dropping each run frees its model after its last one
        outcomes += _carry_out(runs.pop(0), scorer, state, batch_size)
    state.destroy_process_group()
    return outcomes


def _plan(grid: Grid, scorer: Scorer, state: PartialState, say: Callable[[str], None]) -> list[Run]:
    """Check every cell before the first clip, so that a mistake does not wait for hours."""
    check_options([dataset for dataset, _ in grid.data], grid.data_options)
    absent: list[str] = []
    sources = list(_sources(grid, scorer, absent))
    recognizers = [Recognizer(model, state.device) for model in dict.fromkeys(grid.models)] if sources else []
    runs: dict[Path, Run] = {}
    for recognizer, (source, language) in product(recognizers, sources):
        try:
            decoding = recognizer.decoding(language, detect=grid.detect_language, beams=grid.beams)
        except NotOfferedError as error:
            absent.append(str(error))
            continue
        if recognizer.is_whisper and decoding.language is None and not grid.detect_language:
            say(f"{recognizer.name} cannot be told to write {language.name}, so it runs with language detection.")
        path = grid.output / folder_name(recognizer.name) / folder_name(source.name) / language.code
        if path in runs:
            raise InputError(f"Two of these runs would share {path}. Run them apart, each with its own --output.")
        run = runs[path] = Run(recognizer, decoding, source, language, grid.limit, RunFolder(path))
        run.folder.check(_settings(run, scorer))
    if not runs:
        raise InputError(" ".join(absent))
    for reason in dict.fromkeys(absent):
        say(f"Left out: {reason}")
    return list(runs.values())


def _sources(grid: Grid, scorer: Scorer, absent: list[str]) -> Iterator[tuple[Source, Language]]:
    for dataset, language in dict.fromkeys((dataset, find_language(name)) for dataset, name in grid.data):
        scorer.counter_for(language)
        try:
            yield open_source(dataset, language, grid.data_options), language
        except NotOfferedError as error:
            absent.append(str(error))


def _settings(run: Run, scorer: Scorer) -> dict[str, Any]:
    """All that can change a transcript or its score, other than the versions of the software."""
    is_local = Path(run.recognizer.name).is_dir()
    return {
        "model": {
            "name": folder_name(run.recognizer.name) if is_local else run.recognizer.name,
            "revision": run.recognizer.revision,
        },
        "data": {"name": run.source.name, **run.source.identity, "limit": run.limit},
        "language": run.language.code,
        "decoding": asdict(run.decoding),
        "scoring": {name: value for name, value in asdict(scorer.settings).items() if name != "library"},
    }


def _carry_out(run: Run, scorer: Scorer, state: PartialState, batch_size: int) -> list[Outcome]:
    session = {
        "device": state.device.type,
        "processes": state.num_processes,
        "batch_size": batch_size,
        "versions": {"python": platform.python_version(), **{name: version(name) for name in _RECORDED_PACKAGES}},
    }
    with ExitStack() as stack:
        if state.is_main_process:
            stack.enter_context(run.folder.claimed(_settings(run, scorer), session))
        state.wait_for_everyone()
        done = run.folder.done().keys()
        state.wait_for_everyone()  # all must divide the same missing clips, so none may write yet
        title = f"{run.recognizer.name}, {run.source.name}, {run.language.code}"
        with progress_bar(title, run.size and run.size - len(done), shown=state.is_main_process) as advance:
            share = transcribe_share(run, done, state.process_index, state.num_processes, batch_size, advance)
        shares = gather_object([share])
        if not state.is_main_process:
            return []
        run.folder.merge(share.order)
        return [score_run(run, shares, scorer)]
