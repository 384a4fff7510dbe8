"""What a user asks the harness to run. Nothing here is slow to import."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

from sn_wer.errors import InputError

TRANSFORMERS, FASTER_WHISPER = "transformers", "faster-whisper"
CHOICES = {
    "engine": (TRANSFORMERS, FASTER_WHISPER),
    "precision": ("int8", "float16", "float32"),
    "device": ("auto", "cpu", "cuda", "mps"),
}
_POSITIVE = ("limit", "beams", "batch_size", "concurrency", "timeout")

Function = Callable[[Any, str], str]
"""From 16 kHz mono float32 samples and a language's code to the transcript."""


class NamedFunction(NamedTuple):
    name: str | None
    function: Function


Model = str | NamedFunction


@dataclass(frozen=True, kw_only=True)
class DataOptions:
    data_dir: Sequence[Path] = ()
    split: str = "test"
    repository: str | None = None
    config: str | None = None
    audio_column: str | None = None
    reference_column: str | None = None
    language_column: str | None = None


@dataclass(frozen=True, kw_only=True)
class DecodingOptions:
    detect_language: bool = False
    beams: int = 1
    temperature_fallback: bool = False
    language_model: bool = True


@dataclass(frozen=True, kw_only=True)
class EngineOptions:
    engine: str | None = None
    precision: str | None = None
    device: str = "auto"
    batch_size: int | None = None
    endpoint: str | None = None
    concurrency: int | None = None
    timeout: float = 120


@dataclass(frozen=True, kw_only=True)
class GridOptions:
    models: Sequence[Model]
    data: Sequence[tuple[str, str]]
    """Pairs of a data set and a language."""
    output: Path
    limit: int | None
    data_options: DataOptions
    decoding_options: DecodingOptions
    engine_options: EngineOptions

    @classmethod
    def of(cls, models: Sequence[Model], data: Sequence[tuple[str, str]], output: Path, **options: Any) -> Self:
        """`options` are any of `OPTION_NAMES`."""
        for name, value in options.items():
            if name not in OPTION_NAMES:
                raise InputError(f"There is no option {name!r}. Choose from {', '.join(OPTION_NAMES)}.")
            if value is not None and name in CHOICES and value not in CHOICES[name]:
                raise InputError(f"Unknown {name} {value!r}. Choose from {', '.join(CHOICES[name])}.")
            if value is not None and name in _POSITIVE and not value > 0:
                raise InputError(f"{name} must be more than 0.")
        if options.get("endpoint") is not None and (options.get("engine") or options.get("precision")):
            raise InputError("A server runs its own engine. Give --endpoint without --engine and --precision.")
        parts = {
            part: kind(**{field.name: options[field.name] for field in fields(kind) if field.name in options})
            for part, kind in _PARTS.items()
        }
        return cls(models=models, data=data, output=output, limit=options.get("limit"), **parts)


_PARTS: dict[str, Any] = {
    "data_options": DataOptions,
    "decoding_options": DecodingOptions,
    "engine_options": EngineOptions,
}
OPTION_NAMES = ("limit", *(field.name for kind in _PARTS.values() for field in fields(kind)))
