"""Transcribe one process's share of the clips that a run still lacks."""

import time
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from itertools import islice
from typing import BinaryIO

from sn_wer.errors import InputError
from sn_wer.harness.clips import Clip, Samples, Source, UnreadableClipError, read_samples
from sn_wer.harness.recognizer import Decoding, Recognizer
from sn_wer.harness.run_folder import RunFolder, append
from sn_wer.languages.registry import Language


@dataclass(frozen=True)
class Run:
    """One model on one language of one data set."""

    recognizer: Recognizer
    decoding: Decoding
    source: Source
    language: Language
    limit: int | None
    folder: RunFolder

    @property
    def size(self) -> int | None:
        return min(filter(None, (self.source.size, self.limit)), default=None)


@dataclass
class Share:
    order: list[str] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    audio_seconds: float = 0.0
    wall_seconds: float = 0.0


def transcribe_share(
    run: Run, done: Container[str], process: int, processes: int, batch_size: int, advance: Callable[[int], None]
) -> Share:
    """`advance` is told how many of the missing clips, of every process, have been passed."""
    share = Share()
    seen: set[str] = set()
    batch: list[tuple[Clip, Samples]] = []
    missing = 0
    started = None
    with run.folder.open_for(process) as file:
        for clip in islice(run.source.clips(), run.limit):
            if not clip.id or clip.id in seen:
                raise InputError(f"{run.source.name}: the clip id {clip.id!r} is empty or repeated. Make ids unique.")
            seen.add(clip.id)
            share.order.append(clip.id)
            missing += clip.id not in done
            if clip.id in done or (missing - 1) % processes != process:
                continue
            if started is None:
                run.recognizer.prepare(run.decoding)  # loading is no part of the real-time factor
                started = time.perf_counter()
            try:
                batch.append((clip, read_samples(clip, run.recognizer.sampling_rate)))
            except UnreadableClipError as error:
                share.unreadable[clip.id] = str(error)
            if len(batch) == batch_size:
                share.audio_seconds += _transcribe(run, batch, file)
                batch = []
                advance(missing)
        share.audio_seconds += _transcribe(run, batch, file) if batch else 0
        advance(missing)
    share.wall_seconds = 0 if started is None else time.perf_counter() - started
    return share


def _transcribe(run: Run, batch: list[tuple[Clip, Samples]], file: BinaryIO) -> float:
    predictions = run.recognizer.transcribe([samples for _, samples in batch], run.decoding)
    durations = [len(samples) / run.recognizer.sampling_rate for _, samples in batch]
    for (clip, _), prediction, seconds in zip(batch, predictions, durations, strict=True):
        texts = {"id": clip.id, "reference": clip.reference, "prediction": prediction}
        append(file, {**texts, "language": run.language.code, "duration": round(seconds, 3), **clip.labels})
    return sum(durations)
