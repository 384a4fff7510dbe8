"""What the harness asks of every kind of model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sn_wer.errors import InputError
from sn_wer.harness.data.clips import Samples
from sn_wer.harness.options import DecodingOptions
from sn_wer.languages.registry import Language

WINDOW_SECONDS = 30

OTHER_WAYS = (
    "Any other model runs through a Python function, as --model FILE.py:NAME, or through a server, with "
    "--endpoint URL. See docs/harness.md."
)
"""Ends the message about a model that we cannot load."""


class FailedClipError(InputError):
    """The model gave no transcript of a clip. A run goes on without it."""


@dataclass(frozen=True, kw_only=True)
class Decoding:
    """Every setting that can change the text, for one model and language."""

    dtype: str | None = None
    language: str | None
    """What the model is told: a language's code, or MMS's adapter. None leaves it to the model."""
    beams: int | None = None
    max_new_tokens: int | None = None
    temperature_fallback: bool = False
    language_model: bool = False


class Heard(NamedTuple):
    text: str
    hit_token_cap: bool = False


class Recognizer(ABC):
    name: str
    engine: str
    packages: tuple[str, ...] = ()
    """Those whose versions a run records."""
    device: str | None = None
    sampling_rate = 16_000
    batch_size = 1
    concurrency = 1
    """How many calls of `transcribe` may be under way at once, each in its own thread."""

    @abstractmethod
    def revision(self, decoding: Decoding) -> str:
        """Transcripts are reused for as long as this and the decoding stay the same."""

    @abstractmethod
    def transcribe(self, clips: Sequence[Samples], decoding: Decoding) -> list[Heard]:
        """Clips share a batch only where that cannot change the text. It may raise `FailedClipError`."""

    @property
    def stored_name(self) -> str:
        """Its name in a run's folder, which may be shared, and so holds none of this machine's paths."""
        return self.name

    def decoding(self, language: Language, options: DecodingOptions) -> Decoding:
        """What the options come to for this model. It raises `NotOfferedError` if the model lacks the language."""
        return Decoding(language=language.code)

    def notices(self, language: Language, options: DecodingOptions) -> list[str]:
        """Where the model will do other than the user may expect."""
        if options.beams > 1 or options.temperature_fallback or options.detect_language:
            return [f"{self.name} is no Whisper checkpoint, so the options for Whisper do not apply to it."]
        return []

    def prepare(self, decoding: Decoding) -> None:  # noqa: B027
        """Load the weights, once, and switch to the language."""

    def loops(self, text: str) -> bool:
        """Only a model that reads its own output can get stuck."""
        return False
