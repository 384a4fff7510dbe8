"""Convert a Whisper checkpoint to CTranslate2's format."""

from pathlib import Path
from typing import Any

from ctranslate2.converters import TransformersConverter

from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.models.whisper import WhisperRecognizer
from sn_wer.harness.options import EngineOptions
from sn_wer.harness.origins import fetching


def convert(checkpoint: Checkpoint, folder: Path, precision: str) -> None:
    """It converts the model as the default engine loads it, with the same checks and the same mended settings."""
    model = WhisperRecognizer(checkpoint, EngineOptions(device="cpu")).load_model()
    tokenizer = checkpoint.load_tokenizer()
    for name in ("suppress_tokens", "begin_suppress_tokens"):
        setattr(model.generation_config, name, getattr(model.generation_config, name) or [])

    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *_: Any, **__: Any) -> Any:
            return model

        def load_tokenizer(self, *_: Any, **__: Any) -> Any:
            return tokenizer

    with fetching(checkpoint.name):
        Converter(checkpoint.name, revision=checkpoint.commit).convert(str(folder), quantization=precision)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
