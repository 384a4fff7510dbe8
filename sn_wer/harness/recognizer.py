"""Whisper, MMS and other CTC checkpoints behind one interface, through `transformers` pipelines."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from transformers.models.auto.modeling_auto import MODEL_FOR_CTC_MAPPING_NAMES
from transformers.utils.hub import cached_file

from sn_wer.errors import InputError
from sn_wer.harness.clips import NotOfferedError, Samples
from sn_wer.harness.origins import fetching, fingerprint, split_revision
from sn_wer.languages.registry import Language

_WINDOW_SECONDS = 30
_PROMPT_TOKENS = 4
_SHORTEST_SECONDS = 0.1  # a CTC model's convolutions need about this much


@dataclass(frozen=True)
class Decoding:
    """Every setting that can change the text, for one model and language."""

    dtype: str
    language: str | None
    """What the model is told: Whisper's language, or MMS's adapter. None leaves it to the model."""
    beams: int | None = None
    max_new_tokens: int | None = None


class Recognizer:
    """Reads a checkpoint's configuration at once, and its weights only when there is something to transcribe."""

    def __init__(self, model: str, device: str | torch.device = "cpu") -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.name, asked = split_revision(model)
        self._device = torch.device(device)
        self._adapter: str | None = None
        self._pipeline: Any = None
        with fetching(self.name):
            if Path(self.name).is_dir():
                self.revision = fingerprint(path for path in Path(self.name).iterdir() if path.is_file())
                self._commit = None
            else:
                config_file = cached_file(self.name, "config.json", revision=asked)
                self.revision = self._commit = Path(str(config_file)).parent.name
            self._config = transformers.AutoConfig.from_pretrained(self.name, revision=self._commit)
            self.is_whisper = self._config.model_type == "whisper"
            if not self.is_whisper and self._config.model_type not in MODEL_FOR_CTC_MAPPING_NAMES:
                raise InputError(
                    f"{self.name} is a {self._config.model_type} model. Give a Whisper or a CTC checkpoint."
                )
            extractor = transformers.AutoFeatureExtractor.from_pretrained(self.name, revision=self._commit)
        self.sampling_rate = int(extractor.sampling_rate)

    def decoding(self, language: Language, *, detect: bool = False, beams: int = 1) -> Decoding:
        dtype = "float16" if self._device.type == "cuda" else "float32"
        if not self.is_whisper:
            return Decoding(dtype, self._adapter_for(language))
        forced = language.code if not detect and f"<|{language.code}|>" in self._whisper_languages else None
        # Anything under the most that the model takes cuts ordinary Bengali and Gujarati sentences short.
        return Decoding(dtype, forced, beams, self._config.max_target_positions - _PROMPT_TOKENS)

    @cached_property
    def _whisper_languages(self) -> set[str]:
        with fetching(self.name):
            try:
                config = transformers.GenerationConfig.from_pretrained(self.name, revision=self._commit or "main")
            except OSError:  # older fine-tuned checkpoints have no such file, and cannot be told a language
                return set()
        return set(getattr(config, "lang_to_id", None) or ())

    @cached_property
    def _adapters(self) -> set[str]:
        """MMS keeps one vocabulary for each adapter."""
        if getattr(self._config, "adapter_attn_dim", None) is None:
            return set()
        with fetching(self.name):
            path = cached_file(self.name, "vocab.json", revision=self._commit)
        vocabularies = json.loads(Path(str(path)).read_text(encoding="utf-8"))
        return {name for name, vocabulary in vocabularies.items() if isinstance(vocabulary, dict)}

    def _adapter_for(self, language: Language) -> str | None:
        if not self._adapters:
            return None
        for code in (*language.aliases, language.code):
            for adapter in (f"{code}-script_{language.script.lower()}", code):
                if adapter in self._adapters:
                    return adapter
        raise NotOfferedError(f"{self.name} has no adapter for {language.name}.")

    def prepare(self, decoding: Decoding) -> None:
        """Load the weights, once, and switch to the language."""
        with fetching(self.name):
            if self._pipeline is None:
                self._pipeline = self._load(decoding)
            if self._adapters and decoding.language != self._adapter:
                # With only one of these, MMS decodes in the old language's alphabet.
                self._pipeline.tokenizer.set_target_lang(decoding.language)
                self._pipeline.model.load_adapter(decoding.language, revision=self._commit)
                self._pipeline.model.to(self._device, getattr(torch, decoding.dtype))
                self._adapter = decoding.language

    def _load(self, decoding: Decoding) -> Any:
        extra: dict[str, Any] = {}
        if self._adapters:
            extra["tokenizer"] = transformers.AutoTokenizer.from_pretrained(
                self.name, revision=self._commit, target_lang=decoding.language
            )
        pipeline = transformers.pipeline(
            "automatic-speech-recognition",
            self.name,
            revision=self._commit,
            device=self._device,
            dtype=getattr(torch, decoding.dtype),
            **extra,
        )
        if self.is_whisper and self._whisper_languages:
            # A fine-tuned checkpoint may name its own language, which would override detection.
            for owner in (pipeline, pipeline.model):
                if config := getattr(owner, "generation_config", None):
                    config.language = config.forced_decoder_ids = None
            pipeline.model.config.forced_decoder_ids = None
        return pipeline

    def transcribe(self, clips: Sequence[Samples], decoding: Decoding) -> list[str]:
        """Clips share a batch only where that cannot change the text: Whisper pads each to its window anyway."""
        self.prepare(decoding)
        window = _WINDOW_SECONDS * self.sampling_rate
        if not self.is_whisper:
            return [self._transcribe_ctc(samples, window) for samples in clips]
        options: dict[str, Any] = {"num_beams": decoding.beams, "max_new_tokens": decoding.max_new_tokens}
        if self._whisper_languages:
            options |= {"task": "transcribe", "language": decoding.language}
        short = [samples for samples in clips if len(samples) <= window]
        batched = iter(self._pipeline(short, batch_size=len(short), generate_kwargs=dict(options)) if short else ())
        outputs = [
            next(batched)
            if len(samples) <= window
            else self._pipeline(samples, return_timestamps=True, generate_kwargs=dict(options))
            for samples in clips
        ]
        return [output["text"].strip() for output in outputs]

    def _transcribe_ctc(self, samples: Samples, window: int) -> str:
        samples = np.pad(samples, (0, max(round(_SHORTEST_SECONDS * self.sampling_rate) - len(samples), 0)))
        # Attention over a whole recording would not fit in memory.
        options = {"chunk_length_s": _WINDOW_SECONDS} if len(samples) > window else {}
        return str(self._pipeline(samples, **options)["text"]).strip()
