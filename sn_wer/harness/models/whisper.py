"""Whisper and its fine-tunes, in transformers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
import transformers
from transformers.models.whisper.tokenization_whisper import LANGUAGES as WHISPER_LANGUAGES

from sn_wer.errors import InputError
from sn_wer.harness.data.clips import Samples
from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.models.recognizer import Decoding, Heard
from sn_wer.harness.models.torch_model import TorchRecognizer
from sn_wer.harness.models.whisper_rules import FIRST_TIMESTAMP_WITHIN, SEED, TEMPERATURES, WhisperRules, loops
from sn_wer.harness.options import EngineOptions

_TIMESTAMPS = 1501
_ENGLISH_ONLY_VOCABULARY = 51_864
_GPU_BATCH_SIZE = 16


class WhisperRecognizer(TorchRecognizer, WhisperRules):
    def __init__(self, checkpoint: Checkpoint, options: EngineOptions) -> None:
        super().__init__(checkpoint, options)
        # On a CPU a batch gains little, and waits for its slowest clip.
        self.batch_size = options.batch_size or (1 if self.device == "cpu" else _GPU_BATCH_SIZE)
        self._tokenizer = checkpoint.load_tokenizer()
        self._prompting = self._prompt_settings()
        self._positions = self.config.max_target_positions
        self._language_tokens = self._prompting.get("lang_to_id", ())
        self._text = partial(_text_of, self._tokenizer, self._prompting["no_timestamps_token_id"])
        self._model: Any = None

    def _prompt_settings(self) -> dict[str, Any]:
        """What `generate` needs to be told a language and to pass 30 s. Older checkpoints have it in the tokenizer."""
        stored, ids = self.checkpoint.read_json("generation_config.json"), self._tokenizer.get_vocab()
        if "<|notimestamps|>" not in ids:
            raise InputError(f"{self.name} lacks Whisper's special tokens. Save its whole processor beside it.")
        settings = {
            "is_multilingual": self.config.vocab_size != _ENGLISH_ONLY_VOCABULARY,
            "no_timestamps_token_id": ids["<|notimestamps|>"],
            "max_initial_timestamp_index": FIRST_TIMESTAMP_WITHIN,
        }
        if stored.get("is_multilingual", settings["is_multilingual"]):
            languages = [f"<|{code}|>" for code in WHISPER_LANGUAGES]
            settings["lang_to_id"] = {token: ids[token] for token in languages if token in ids}
            settings["task_to_id"] = {"transcribe": ids.get("<|transcribe|>")}
        return settings | {name: stored[name] for name in settings if stored.get(name) is not None}

    def prepare(self, decoding: Decoding) -> None:
        if self._model is None:
            self._model = self.load_model().to(self._device)

    def load_model(self) -> Any:
        model = self.checkpoint.load_model(transformers.WhisperForConditionalGeneration, self._dtype)
        self.checkpoint.check_unchanged()
        # A checkpoint may name a language or a task of its own, which would override ours and detection.
        for name, value in (self._prompting | dict.fromkeys(("language", "task", "forced_decoder_ids"))).items():
            setattr(model.generation_config, name, value)
        model.config.forced_decoder_ids = None
        # The fallback has no public way to choose which 30 s windows are decoded again, and which are skipped.
        text = self._text  # a model that held on to self would outlive its last run
        model._need_fallback = lambda tokens, *_: (loops(text(tokens)), False)
        return model

    def transcribe(self, clips: Sequence[Samples], decoding: Decoding) -> list[Heard]:
        self.prepare(decoding)
        # Each clip that fits the window is padded to it anyway, so those can share a batch.
        short = [index for index, samples in enumerate(clips) if not self._is_long(samples)]
        batched = {}
        if len(short) > 1:
            batched = dict(zip(short, self._generate([clips[index] for index in short], decoding), strict=True))
        return [
            self._alone(samples, decoding)
            if index not in batched or (decoding.temperature_fallback and self.loops(batched[index].text))
            else batched[index]
            for index, samples in enumerate(clips)
        ]

    def _alone(self, samples: Samples, decoding: Decoding) -> Heard:
        if not decoding.temperature_fallback:
            return self._generate([samples], decoding)[0]
        torch.manual_seed(SEED)  # for each clip, so that its text depends on no batch, order or interruption
        return self._generate([samples], decoding, temperature=TEMPERATURES)[0]

    def _generate(self, clips: list[Samples], decoding: Decoding, **options: Any) -> list[Heard]:
        whole = {"truncation": False, "padding": "longest"} if self._is_long(clips[0]) else {}
        features = self._extractor(
            clips, sampling_rate=self.sampling_rate, return_tensors="pt", return_attention_mask=True, **whole
        )
        if whole:
            options["return_timestamps"] = True
        if self._prompting["is_multilingual"]:
            options |= {"task": "transcribe", "language": decoding.language}
        output = self._model.generate(
            **features.to(self._device, self._model.dtype),
            num_beams=decoding.beams,
            max_new_tokens=decoding.max_new_tokens,
            return_segments=True,
            return_dict_in_generate=False,
            **options,
        )
        end = self._tokenizer.eos_token_id
        return [
            Heard(self._text(tokens), hit_token_cap=any(end not in segment["result"] for segment in segments))
            for tokens, segments in zip(output["sequences"], output["segments"], strict=True)
        ]


def _text_of(tokenizer: Any, no_timestamps: int, tokens: torch.Tensor) -> str:
    """The timestamps follow that token, and older tokenizers do not know them."""
    words = tokens[(tokens < no_timestamps) | (tokens > no_timestamps + _TIMESTAMPS)]
    return str(tokenizer.decode(words.tolist(), skip_special_tokens=True)).strip()
