"""Find a transcript for each of one process's clips: in the journal, or else from the model."""

import hashlib
import json
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import islice
from queue import SimpleQueue
from typing import Any, NamedTuple

from sn_wer.errors import InputError
from sn_wer.harness.data.clips import Clip, ClipSource, Samples, UnreadableClipError, audio_digest, read_samples
from sn_wer.harness.models.recognizer import Decoding, FailedClipError, Recognizer
from sn_wer.harness.options import TRANSFORMERS
from sn_wer.harness.processes import Processes
from sn_wer.harness.run_folder import JournalLine, RunFolder, TranscriptLine
from sn_wer.languages.registry import Language

_FAILURES_BEFORE_GIVING_UP = 8


class Sound(NamedTuple):
    place: int
    clip: Clip
    digest: str
    samples: Samples


@dataclass(frozen=True, kw_only=True)
class Run:
    """One model on one language of one data set."""

    recognizer: Recognizer
    revision: str
    decoding: Decoding
    source: ClipSource
    language: Language
    limit: int | None
    folder: RunFolder

    @property
    def size(self) -> int | None:
        return min(filter(None, (self.source.size, self.limit)), default=None)

    @cached_property
    def setup(self) -> str:
        """Names all that decides a transcript, other than the audio and the versions of the software."""
        # A setting that is off is left out, so that adding one in a later release orphans no transcript.
        in_use = {name: value for name, value in asdict(self.decoding).items() if value}
        if self.recognizer.engine != TRANSFORMERS:
            in_use["engine"] = self.recognizer.engine
        return hashlib.sha256(json.dumps([self.revision, in_use], sort_keys=True).encode()).hexdigest()[:16]

    def settings(self) -> dict[str, Any]:
        return {
            "model": {"name": self.recognizer.stored_name, "revision": self.revision, "engine": self.recognizer.engine},
            "data": {"name": self.source.name, **self.source.identity, "limit": self.limit},
            "language": self.language.code,
            "decoding": asdict(self.decoding),
            "setup": self.setup,
        }

    def clips(self) -> Iterator[Clip]:
        seen: set[str] = set()
        for clip in islice(self.source.clips(), self.limit):
            if not clip.id or clip.id in seen:
                raise InputError(f"{self.source.name}: the clip id {clip.id!r} is empty or repeated. Make ids unique.")
            seen.add(clip.id)
            yield clip

    def row(self, clip: Clip, prediction: str, seconds: float) -> TranscriptLine:
        texts = {"id": clip.id, "reference": clip.reference, "prediction": prediction}
        return {**texts, "language": self.language.code, "duration": round(seconds, 3), **clip.labels}

    def transcribe(self, batch: list[Sound]) -> list[JournalLine]:
        heard = self.recognizer.transcribe([sound.samples for sound in batch], self.decoding)
        rate = self.recognizer.sampling_rate
        return [
            JournalLine(self.setup, digest, self.row(clip, text, len(samples) / rate), hit_token_cap)
            for (_, clip, digest, samples), (text, hit_token_cap) in zip(batch, heard, strict=True)
        ]


@dataclass
class Share:
    entries: dict[int, JournalLine] = field(default_factory=dict)
    """By the clip's place in the data set."""
    unreadable: dict[str, str] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)
    reused: int = 0
    audio_seconds: float = 0.0
    wall_seconds: float = 0.0


def transcribe_share(run: Run, processes: Processes, advance: Callable[[int], None]) -> Share:
    """`advance` is told how many clips, of every process, have been passed."""
    share, recognizer = Share(), run.recognizer
    known = {entry.audio: entry for entry in run.folder.entries() if entry.setup == run.setup}
    started = None

    def unheard() -> Iterator[Sound]:
        nonlocal started
        for place, clip in islice(enumerate(run.clips()), processes.own, None, processes.total):
            try:
                if entry := known.get(digest := audio_digest(clip)):
                    # The id, the reference and the labels are today's.
                    row = run.row(clip, entry.row["prediction"], entry.row["duration"])
                    show(row)
                    share.entries[place] = entry._replace(row=row)
                    share.reused += 1
                elif not share.entries and len(share.failed) >= _FAILURES_BEFORE_GIVING_UP:
                    share.failed[clip.id] = f"not tried, since the first {_FAILURES_BEFORE_GIVING_UP} all failed"
                else:
                    sound = Sound(place, clip, digest, read_samples(clip, recognizer.sampling_rate))
                    if started is None:
                        recognizer.prepare(run.decoding)  # loading is no part of the real-time factor
                        started = time.perf_counter()
                    yield sound
            except UnreadableClipError as error:
                share.unreadable[clip.id] = str(error)
            advance(place + 1)

    with run.folder.journal_writer(processes.own) as store, run.folder.preview_writer(processes.own) as show:
        sounds = unheard()
        for batch, answer in _answers(run, iter(lambda: list(islice(sounds, recognizer.batch_size)), [])):
            if isinstance(answer, FailedClipError):
                share.failed |= {sound.clip.id: str(answer) for sound in batch}
            elif isinstance(answer, BaseException):
                raise answer
            else:
                for sound, entry in zip(batch, answer, strict=True):
                    store(entry)
                    show(entry.row)
                    share.entries[sound.place] = entry
                    share.audio_seconds += entry.row["duration"]
    share.wall_seconds = 0 if started is None else time.perf_counter() - started
    return share


_Answer = tuple[list[Sound], list[JournalLine] | BaseException]


def _answers(run: Run, batches: Iterable[list[Sound]]) -> Iterator[_Answer]:
    """In the order in which they come. Only the batches that are under way are in memory."""

    def answer(batch: list[Sound]) -> _Answer:
        try:
            return batch, run.transcribe(batch)
        except BaseException as error:
            return batch, error

    if run.recognizer.concurrency == 1:
        yield from map(answer, batches)
        return
    done: SimpleQueue[_Answer] = SimpleQueue()
    under_way = 0
    for batch in batches:
        # Unlike an executor's threads, these let Ctrl-C end the command while a request hangs.
        threading.Thread(target=lambda own: done.put(answer(own)), args=[batch], daemon=True).start()
        under_way += 1
        while under_way == run.recognizer.concurrency or not done.empty():
            yield done.get()
            under_way -= 1
    for _ in range(under_way):
        yield done.get()
