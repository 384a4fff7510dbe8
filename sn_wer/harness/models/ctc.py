"""CTC checkpoints: wav2vec 2.0 and its kin, with MMS's adapters and n-gram language models."""

import re
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from itertools import groupby
from typing import Any

import numpy as np
import torch
import transformers

from sn_wer.errors import InputError
from sn_wer.harness import NotOfferedError
from sn_wer.harness.data.clips import Samples, names_language
from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.models.recognizer import WINDOW_SECONDS, Decoding, Heard
from sn_wer.harness.models.torch_model import TorchRecognizer
from sn_wer.harness.options import DecodingOptions, EngineOptions
from sn_wer.harness.origins import fetching
from sn_wer.languages.registry import Language

UNKNOWN_LETTER = "ˀ"
"""Stands for the unknown token. It is a letter of no script, so its word stays one word, and a wrong one."""

# A vocabulary may hold these without its tokenizer calling them special. Models from fairseq use <s> as the blank.
_USUAL_SILENT = ("<pad>", "[pad]", "<s>", "</s>", "<blank>", "<blk>", "<ctc_blank>")
_USUAL_UNKNOWN = ("<unk>", "[unk]", "⁇")
_SHORTEST_SECONDS = 0.1  # the convolutions need about this much
_CONTEXT_SECONDS = 5
_LANGUAGE_MODEL_FILES = ("alphabet.json", "language_model/*")
# pyctcdecode asks for NumPy 1, beside which datasets does not import. It runs on NumPy 2.
_INSTALL_BEAM_SEARCH = "pip install --no-deps pyctcdecode pygtrie kenlm"
_ADAPTER_WEIGHTS = ("adapter_layer", "lm_head")


class CtcText:
    """From a CTC model's tokens to words."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        unknown = {*_USUAL_UNKNOWN, tokenizer.unk_token or "<unk>"}
        delimiter = getattr(tokenizer, "word_delimiter_token", None)
        self._unknown = _any_of(unknown)
        self._silent = _any_of({*_USUAL_SILENT, *tokenizer.all_special_tokens} - {delimiter, *unknown})

    def of_frames(self, ids: Iterable[int]) -> str:
        """Repeats merge before the blanks go, since a blank is what keeps the halves of a doubled letter apart."""
        return self.of_labels(token for token, _ in groupby(ids))

    def of_labels(self, ids: Iterable[int]) -> str:
        return self.without_markers(self._tokenizer.decode(list(ids), group_tokens=False))

    def without_markers(self, text: str) -> str:
        return " ".join(self._silent.sub("", self._unknown.sub(UNKNOWN_LETTER, text)).split())


def _any_of(tokens: set[str]) -> re.Pattern[str]:
    # Some tokenizers put all that they decode in lower case.
    return re.compile("|".join(map(re.escape, sorted(tokens, key=len, reverse=True))), re.IGNORECASE)


class CtcRecognizer(TorchRecognizer):
    def __init__(self, checkpoint: Checkpoint, options: EngineOptions) -> None:
        super().__init__(checkpoint, options)
        # MMS keeps one vocabulary for each adapter.
        self._vocabularies = {
            name: entry for name, entry in checkpoint.read_json("vocab.json").items() if isinstance(entry, dict)
        }
        self._has_language_model = bool(
            checkpoint.file("language_model" if checkpoint.folder else "language_model/attrs.json")
        )
        self._texts: dict[str | None, CtcText] = {}
        self._model: Any = None
        self._beam_search: Any = None
        self._loaded_adapter: str | None = None

    def decoding(self, language: Language, options: DecodingOptions) -> Decoding:
        with_language_model = self._has_language_model and options.language_model
        if with_language_model and not all(map(find_spec, ("pyctcdecode", "pygtrie", "kenlm"))):
            raise InputError(
                f"{self.name} comes with a language model. Run `{_INSTALL_BEAM_SEARCH}` to use it, "
                "or pass --no-language-model to score the acoustic model alone."
            )
        decoding = Decoding(dtype=self._dtype, language=self._adapter_for(language), language_model=with_language_model)
        self._text(decoding)  # a fault in the tokenizer shows before the first clip
        return decoding

    def notices(self, language: Language, options: DecodingOptions) -> list[str]:
        found = super().notices(language, options)
        processor = self.checkpoint.read_json("preprocessor_config.json").get("processor_class") or ""
        if processor.endswith("WithLM") and options.language_model and not self._has_language_model:
            found.append(f"{self.name} names a language model but has no language_model folder, so it runs without.")
        return found

    def _adapter_for(self, language: Language) -> str | None:
        if not self._vocabularies:
            return None
        script = f"-script_{language.script.lower()}"
        named = [name for name in self._vocabularies if names_language(name, language)]
        # MMS has several for some languages. One without a script in its name writes the usual script.
        for name in (*(name for name in named if name.endswith(script)), *(name for name in named if "-" not in name)):
            if self._has_adapter_file(name) or self._is_in_the_weights(name):
                return name
            raise NotOfferedError(f"{self.name} lacks {_adapter_files(name)[0]}, its adapter for {language.name}.")
        raise NotOfferedError(f"{self.name} has no adapter for {language.name}.")

    def _has_adapter_file(self, adapter: str | None) -> bool:
        return adapter is not None and self.checkpoint.file(*_adapter_files(adapter)) is not None

    def _is_in_the_weights(self, adapter: str) -> bool:
        """A fine-tune that the Trainer saved has its one adapter among the model's own weights."""
        saved_for = self.checkpoint.read_json("tokenizer_config.json").get("target_lang")
        extra_outputs = self.config.vocab_size - len(self._vocabularies[adapter])
        return (len(self._vocabularies) == 1 or saved_for == adapter) and 0 <= extra_outputs <= len(_USUAL_SILENT)

    def _text(self, decoding: Decoding) -> CtcText:
        if (adapter := decoding.language) not in self._texts:
            self._texts[adapter] = CtcText(self.checkpoint.load_tokenizer(target_lang=adapter))
        return self._texts[adapter]

    def revision(self, decoding: Decoding) -> str:
        adapter = _adapter_files(decoding.language) if decoding.language else ()
        return self.checkpoint.revision((*adapter, *(_LANGUAGE_MODEL_FILES if decoding.language_model else ())))

    def prepare(self, decoding: Decoding) -> None:
        adapter = decoding.language if self._has_adapter_file(decoding.language) else None
        # An adapter's file overwrites the adapter among the model's own weights, so going back takes a new load.
        if self._model is None or (self._loaded_adapter and not adapter):
            supplied = _ADAPTER_WEIGHTS if adapter else ()
            self._model = self.checkpoint.load_model(transformers.AutoModelForCTC, self._dtype, supplied)
        with fetching(self.name):
            if adapter and adapter != self._loaded_adapter:
                self._model.load_adapter(adapter, revision=self.checkpoint.commit)
            if decoding.language_model and self._beam_search is None:
                self._beam_search = self._load_beam_search()
        self.checkpoint.check_unchanged()
        self._loaded_adapter = adapter
        self._model.to(self._device, getattr(torch, self._dtype))

    def _load_beam_search(self) -> Any:
        from pyctcdecode import BeamSearchDecoderCTC

        folder = self.checkpoint.fetch(_LANGUAGE_MODEL_FILES)
        return BeamSearchDecoderCTC.load_from_dir(str(folder), unigram_encoding="utf-8")

    def transcribe(self, clips: Sequence[Samples], decoding: Decoding) -> list[Heard]:
        """One clip at a time, since padding changes a CTC model's text."""
        self.prepare(decoding)
        text = self._text(decoding)
        if decoding.language_model:
            return [Heard(text.without_markers(self._beam_search.decode(self._logits(clip).numpy()))) for clip in clips]
        return [Heard(text.of_frames(self._logits(clip).argmax(dim=-1).tolist())) for clip in clips]

    def _logits(self, samples: Samples) -> torch.Tensor:
        """Attention over a whole recording would not fit in memory, so it is heard in windows that overlap."""
        rate = self.sampling_rate
        samples = np.pad(samples, (0, max(round(_SHORTEST_SECONDS * rate) - len(samples), 0)))
        window, overlap = WINDOW_SECONDS * rate, 2 * _CONTEXT_SECONDS * rate
        starts = range(0, max(len(samples) - overlap, 1), window - overlap)
        parts, frames_a_second = [], 0
        for start in starts:
            logits = self._window_logits(samples[start : start + window])
            frames_a_second = frames_a_second or round(len(logits) / WINDOW_SECONDS)
            first = _CONTEXT_SECONDS * frames_a_second if start else 0
            last = None if start == starts[-1] else (WINDOW_SECONDS - _CONTEXT_SECONDS) * frames_a_second
            parts.append(logits[first:last])
        return torch.cat(parts)

    def _window_logits(self, samples: Samples) -> torch.Tensor:
        features = self._extractor(
            samples, sampling_rate=self.sampling_rate, return_tensors="pt", return_attention_mask=True
        )
        with torch.inference_mode():
            logits: torch.Tensor = self._model(**features.to(device=self._device, dtype=self._model.dtype)).logits
        return logits[0].float().cpu()


def _adapter_files(adapter: str) -> tuple[str, str]:
    return f"adapter.{adapter}.safetensors", f"adapter.{adapter}.bin"
