"""What every data set yields, and its audio as a model wants it."""

import hashlib
import io
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from sn_wer.errors import InputError
from sn_wer.files.columns import ColumnRole
from sn_wer.harness.origins import file_digest
from sn_wer.languages.registry import Language, find_language

Samples = NDArray[np.float32]

AUDIO = ColumnRole("audio", "", "path audiopath audiofilepath audiofile file filename filepath wav")

_MOST_OVERSHOOT_SECONDS = 1.0
_SAME_LENGTH_SECONDS = 0.05


class UnreadableClipError(InputError):
    """One clip's audio is missing or broken. A run goes on without it."""


class Span(NamedTuple):
    """A part of a recording."""

    start: float | None = None
    seconds: float | None = None
    slack: float = 0.0
    """If the audio ends within this much after `seconds`, that was only its length, rounded, and all of it is read."""
    has_end: bool = False
    """Whether it was given by its end, which the recording must then reach."""


@dataclass(frozen=True)
class Clip:
    id: str
    reference: str
    audio: Path | bytes
    labels: Mapping[str, str] = field(default_factory=dict)
    """Such as the speaker, for `--by` and `--resample-by`."""
    span: Span = field(default_factory=Span)


@dataclass(frozen=True)
class ClipSource:
    """One language of one data set."""

    name: str
    identity: Mapping[str, object]
    """What tells this data from other data: its revision or digest, split and columns."""
    size: int | None
    clips: Callable[[], Iterator[Clip]]


@lru_cache(maxsize=1024)
def language_named(name: str) -> Language | None:
    """By a folder, a config or a cell such as pa-IN or hi_in."""
    try:
        return find_language(name)
    except InputError:
        return None


def names_language(name: str, language: Language) -> bool:
    named = language_named(name)
    return named is not None and named.code == language.code


def audio_digest(clip: Clip) -> str:
    """Names the sound itself, whatever its file is called: every byte, and the part that is cut from them."""
    if isinstance(clip.audio, bytes):
        content = hashlib.sha256(clip.audio).hexdigest()
    else:
        try:
            status = clip.audio.stat()
            content = _recording_digest(clip.audio, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        except (OSError, ValueError) as error:
            raise UnreadableClipError(getattr(error, "strerror", "no file can have this name")) from None
    start, seconds, slack, has_end = clip.span
    part = f"@{start or 0.0}+{seconds}~{'end' if has_end else slack}" if start or seconds is not None else ""
    return content[:32] + part


@lru_cache(maxsize=4096)
def _recording_digest(path: Path, _version: object) -> str:
    """Many clips may be cut from one long recording, which is then read once."""
    return file_digest(path)


def read_samples(clip: Clip, rate: int) -> Samples:
    """Decode to mono at the model's rate, with no FFmpeg."""
    try:
        with (
            io.BytesIO(clip.audio) if isinstance(clip.audio, bytes) else clip.audio.open("rb") as file,
            soundfile.SoundFile(file) as sound,
        ):
            frames = _seek(sound, clip.span)
            channels, own_rate = sound.read(frames, dtype="float32", always_2d=True), sound.samplerate
    except UnreadableClipError:
        raise
    except OSError as error:
        raise UnreadableClipError(error.strerror) from None
    except (soundfile.SoundFileError, ValueError):
        raise UnreadableClipError("not wav, flac, mp3 or ogg audio") from None
    if not channels.size or not np.isfinite(channels).all():
        raise UnreadableClipError("it holds no usable samples")
    samples: Samples = channels.mean(axis=1)
    return samples if own_rate == rate else soxr.resample(samples, own_rate, rate)


def _seek(sound: soundfile.SoundFile, span: Span) -> int:
    """Go to the span's start. Returns how many frames to read, or -1 for all."""
    start, seconds, length = span.start or 0.0, span.seconds or 0.0, sound.frames / sound.samplerate
    if span.has_end and abs(length - seconds) <= _SAME_LENGTH_SECONDS:
        return -1  # the file is the segment, and the times say where it was cut from
    if (start and start >= length) or (span.has_end and start + seconds > length + _MOST_OVERSHOOT_SECONDS):
        raise UnreadableClipError(f"its times, in seconds, are past the recording's end at {length:.2f}")
    if start:
        sound.seek(round(start * sound.samplerate))
    return round(seconds * sound.samplerate) if seconds and length >= start + seconds + span.slack else -1
