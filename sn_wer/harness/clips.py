"""What every data set yields, and its audio as a model wants it."""

import io
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from sn_wer.errors import InputError

Samples = NDArray[np.float32]


class NotOfferedError(InputError):
    """A data set or a model lacks a language. A grid goes on without that cell."""


class UnreadableClipError(InputError):
    """One clip's audio is missing or broken. A run goes on without it."""


@dataclass(frozen=True)
class Clip:
    id: str
    reference: str
    audio: Path | bytes
    labels: Mapping[str, str] = field(default_factory=dict)
    """Such as the speaker, for `--by` and `--resample-by`."""
    start: float = 0.0
    seconds: float | None = None


@dataclass(frozen=True)
class Source:
    """One language of one data set."""

    name: str
    identity: Mapping[str, object]
    """What tells this data from other data: its revision or digest, split and columns."""
    size: int | None
    clips: Callable[[], Iterator[Clip]]


def read_samples(clip: Clip, rate: int) -> Samples:
    """Decode to mono at the model's rate, with no FFmpeg."""
    try:
        with (
            io.BytesIO(clip.audio) if isinstance(clip.audio, bytes) else clip.audio.open("rb") as file,
            soundfile.SoundFile(file) as sound,
        ):
            if clip.start:
                sound.seek(round(clip.start * sound.samplerate))
            frames = -1 if clip.seconds is None else round(clip.seconds * sound.samplerate)
            channels, own_rate = sound.read(frames, dtype="float32", always_2d=True), sound.samplerate
    except OSError as error:
        raise UnreadableClipError(error.strerror) from None
    except (soundfile.SoundFileError, ValueError):
        raise UnreadableClipError("not wav, flac, mp3 or ogg audio") from None
    if not channels.size or not np.isfinite(channels).all():
        raise UnreadableClipError("it holds no usable samples")
    samples: Samples = channels.mean(axis=1)
    return samples if own_rate == rate else soxr.resample(samples, own_rate, rate)
