"""Whisper in faster-whisper, made to decode as it does in transformers."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# Or each layer's buffers go back to the system, and getting them again is a quarter of the encoder's time.
# CTranslate2 reads this when it is imported.
os.environ.setdefault("CT2_CPU_ALLOCATOR_CACHE_MB", "1024")

import ctranslate2
import faster_whisper
import filelock
import huggingface_hub
import numpy as np

from sn_wer.errors import InputError
from sn_wer.harness import require_extra
from sn_wer.harness.data.clips import Samples
from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.models.devices import choose_device
from sn_wer.harness.models.recognizer import WINDOW_SECONDS, Decoding, Heard
from sn_wer.harness.models.whisper_rules import FIRST_TIMESTAMP_WITHIN, SEED, TEMPERATURES, WhisperRules, loops
from sn_wer.harness.options import FASTER_WHISPER, EngineOptions
from sn_wer.harness.origins import fetching

_POSITIONS = 448
_END_IF_ENGLISH_ONLY = 50_256
_CONVERTED_FILES = ("model.bin", "vocabulary.*", "tokenizer.json", "config.json")


class FasterWhisperRecognizer(WhisperRules):
    engine = FASTER_WHISPER
    packages = ("faster-whisper", "ctranslate2")

    def __init__(self, checkpoint: Checkpoint, options: EngineOptions) -> None:
        self.checkpoint = checkpoint
        gpus = {"cuda": ctranslate2.get_cuda_device_count()}
        self.device, self._index = choose_device(options.device, gpus, FASTER_WHISPER)
        self._dtype = options.precision or ("float16" if self.device == "cuda" else "int8")
        if self._dtype not in ctranslate2.get_supported_compute_types(self.device, self._index):
            raise InputError(f"This {self.device} device cannot compute in {self._dtype}. Choose another --precision.")
        self._variant = f"+{FASTER_WHISPER}-{self._dtype}"
        self.name = checkpoint.name + self._variant
        self._revision = checkpoint.revision(["model.bin"] if checkpoint.is_converted else [])
        self._positions = checkpoint.config.get("max_target_positions", _POSITIONS)
        self._converted = checkpoint if checkpoint.is_converted else self._convert()
        # faster-whisper would fetch whisper-tiny's, whose special tokens are not those of every model.
        if not (tokenizer := self._converted.read_json("tokenizer.json")):
            raise InputError(
                f"{checkpoint.name} has no tokenizer.json. Copy in that of the model that it was made from."
            )
        ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
        is_multilingual = ids["<|endoftext|>"] != _END_IF_ENGLISH_ONLY
        self._language_tokens = {token for token in ids if is_multilingual and token.startswith("<|")}
        self._model: Any = None

    @property
    def stored_name(self) -> str:
        return self.checkpoint.stored_name + self._variant

    def revision(self, decoding: Decoding) -> str:
        return self._revision

    def _convert(self) -> Checkpoint:
        """Once for each revision and precision. A conversion that is cut short leaves nothing to be found."""
        cache = huggingface_hub.cached_assets_path("sn-wer", FASTER_WHISPER, self._dtype)
        folder = cache / self._revision.removeprefix("sha256:")
        with filelock.FileLock(f"{folder}.lock"):
            if not folder.exists():
                require_extra(f"Converting {self.checkpoint.name} for {FASTER_WHISPER}", "asr")
                from sn_wer.harness.models.conversion import convert

                with tempfile.TemporaryDirectory(dir=cache) as drafts:
                    convert(self.checkpoint, Path(drafts, "model"), self._dtype)
                    Path(drafts, "model").rename(folder)
        return Checkpoint(str(folder))

    def prepare(self, decoding: Decoding) -> None:
        if self._model is not None:
            return
        with fetching(self.checkpoint.name):
            self._model = _Model(
                str(self._converted.fetch(_CONVERTED_FILES)),
                device=self.device,
                device_index=self._index,
                compute_type=self._dtype,
                cpu_threads=_cpu_threads(),
            )
        self._converted.check_unchanged()

    def transcribe(self, clips: Sequence[Samples], decoding: Decoding) -> list[Heard]:
        self.prepare(decoding)
        try:
            return [self._hear(samples, decoding) for samples in clips]
        except RuntimeError as error:  # CUDA's libraries are loaded only now
            advice = " Install what it names, or use --device cpu." if self.device == "cuda" else ""
            raise InputError(f"{self.name} failed: {error}.{advice}") from error

    def _hear(self, samples: Samples, decoding: Decoding) -> Heard:
        is_long = self._is_long(samples)
        # Told to detect the language in each window, it encodes the first one once instead of twice.
        detects_in_window = bool(self._language_tokens) and not decoding.language and not is_long
        self._model.decoding, self._model.hit_token_cap = decoding, False
        segments, _ = self._model.transcribe(
            # It would pad the spectrogram with zeros, which is not the silence that Whisper was trained on.
            samples if is_long else np.pad(samples, (0, WINDOW_SECONDS * self.sampling_rate - len(samples))),
            language="en" if detects_in_window else decoding.language,
            multilingual=detects_in_window,
            without_timestamps=not is_long,
            condition_on_previous_text=False,
            no_speech_threshold=None,
        )
        return Heard("".join(segment.text for segment in segments).strip(), self._model.hit_token_cap)


def _cpu_threads() -> int:
    """CTranslate2 would take only four. 0 leaves it to OMP_NUM_THREADS."""
    if "OMP_NUM_THREADS" in os.environ:
        return 0
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 0


class _Model(faster_whisper.WhisperModel):  # type: ignore[misc]
    """It finds the windows of a long clip, and we decode each."""

    decoding: Decoding
    hit_token_cap: bool

    def __init__(self, folder: str, **placing: Any) -> None:
        super().__init__(folder, **placing)
        self.feature_extractor = faster_whisper.feature_extractor.FeatureExtractor(feature_size=self.model.n_mels)

    def generate_with_fallback(self, encoded: Any, prompt: list[int], tokenizer: Any, _: Any) -> tuple[Any, ...]:
        cap = self.decoding.max_new_tokens or _POSITIONS
        for temperature in TEMPERATURES if self.decoding.temperature_fallback else TEMPERATURES[:1]:
            ctranslate2.set_random_seed(SEED)
            sampling = {"beam_size": 1, "sampling_topk": 0, "sampling_temperature": temperature}
            (result,) = self.model.generate(
                encoded,
                [prompt],
                max_length=2 * cap,  # CTranslate2 stops at half of it
                max_initial_timestamp_index=FIRST_TIMESTAMP_WITHIN,
                **(sampling if temperature else {"beam_size": self.decoding.beams}),
            )
            if not loops(tokenizer.decode(result.sequences_ids[0]).strip()):
                break
        self.hit_token_cap |= len(result.sequences_ids[0]) >= cap
        return result, 0.0, temperature, 0.0
