"""Speech models, each kind behind the interface of `Recognizer`."""

import torch
import transformers
from transformers.models.auto.modeling_auto import MODEL_FOR_CTC_MAPPING_NAMES

from sn_wer.errors import InputError
from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.models.ctc import CtcRecognizer
from sn_wer.harness.models.recognizer import Recognizer
from sn_wer.harness.models.whisper import WhisperRecognizer


def choose_device(asked: str) -> str:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if asked == "auto":
        return next(name for name, found in present.items() if found)
    if asked not in present:
        raise InputError(f"Unknown device {asked!r}. Choose from auto, {', '.join(present)}.")
    if not present[asked]:
        raise InputError(f"PyTorch finds no {asked} device here. Use --device cpu, or install a build for your GPU.")
    return asked


def open_recognizer(model: str, device: str | torch.device = "cpu") -> Recognizer:
    """Read and check a checkpoint's small files. Its weights are loaded only when there is something to transcribe."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    checkpoint = Checkpoint(model)
    kind = checkpoint.config.model_type
    if kind == "whisper":
        return WhisperRecognizer(checkpoint, torch.device(device))
    if kind in MODEL_FOR_CTC_MAPPING_NAMES:
        return CtcRecognizer(checkpoint, torch.device(device))
    raise InputError(f"{checkpoint.name} is a {kind} model. Give a Whisper or a CTC checkpoint.")
