"""What the harness asks of every kind of model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch

from sn_wer.harness.data.clips import Samples
from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.options import DecodingOptions
from sn_wer.languages.registry import Language

WINDOW_SECONDS = 30


@dataclass(frozen=True, kw_only=True)
class Decoding:
    """Every setting that can change the text, for one model and language."""

    dtype: str
    language: str | None
    """What the model is told: Whisper's language, or MMS's adapter. None leaves it to the model."""
    beams: int | None = None
    max_new_tokens: int | None = None
    temperature_fallback: bool = False
    language_model: bool = False


class Heard(NamedTuple):
    text: str
    hit_token_cap: bool = False


class Recognizer(ABC):
    def __init__(self, checkpoint: Checkpoint, device: torch.device) -> None:
        self.checkpoint = checkpoint
        self.name = checkpoint.name
        self._device = device
        self._dtype = "float16" if device.type == "cuda" else "float32"
        self._extractor = checkpoint.load_feature_extractor()
        self.sampling_rate = int(self._extractor.sampling_rate)

    @abstractmethod
    def decoding(self, language: Language, options: DecodingOptions) -> Decoding:
        """What the options come to for this model. It raises `NotOfferedError` if the model lacks the language."""

    @abstractmethod
    def notices(self, language: Language, options: DecodingOptions) -> list[str]:
        """Where the model will do other than the user may expect."""

    @abstractmethod
    def prepare(self, decoding: Decoding) -> None:
        """Load the weights, once, and switch to the language."""

    @abstractmethod
    def transcribe(self, clips: Sequence[Samples], decoding: Decoding) -> list[Heard]:
        """Clips share a batch only where that cannot change the text."""

    def revision(self, decoding: Decoding) -> str:
        return self.checkpoint.revision()

    def without_markers(self, text: str, decoding: Decoding) -> str:
        """The words in what the model's tokenizer wrote."""
        return text.strip()

    def loops(self, text: str) -> bool:
        """Only a model that reads its own output can get stuck."""
        return False
