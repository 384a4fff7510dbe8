"""Speech models, each kind behind the interface of `Recognizer`. A kind's libraries are imported when it is opened."""

from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.harness import require_extra
from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.models.function import FunctionRecognizer, is_in_a_file, names_function
from sn_wer.harness.models.recognizer import OTHER_WAYS, Recognizer
from sn_wer.harness.options import FASTER_WHISPER, TRANSFORMERS, EngineOptions, Model, NamedFunction


def open_recognizer(model: Model, options: EngineOptions | None = None) -> Recognizer:
    """Check all that can be checked quickly. Weights are loaded only when there is something to transcribe."""
    options = options or EngineOptions()
    if isinstance(model, NamedFunction):
        return FunctionRecognizer.of_callable(model, options)
    # A server's name for a model may have a colon too.
    if is_in_a_file(model) or (names_function(model) and options.endpoint is None):
        return FunctionRecognizer.imported(model, options)
    if options.endpoint is not None:
        from sn_wer.harness.models.endpoint import EndpointRecognizer

        return EndpointRecognizer(model, options.endpoint, options)
    if Path(model).is_file():
        raise InputError(f"{model} is a file, and no folder of a transformers or CTranslate2 model. {OTHER_WAYS}")
    if not Path(model).is_dir():
        require_extra(f"Fetching {model} from the Hub", "asr", f" {OTHER_WAYS}", only=["transformers"])
    return _open_checkpoint(Checkpoint(model), options)


def _open_checkpoint(checkpoint: Checkpoint, options: EngineOptions) -> Recognizer:
    name, kind = checkpoint.name, checkpoint.config.get("model_type")
    if checkpoint.is_converted and options.engine == TRANSFORMERS:
        raise InputError(f"{name} is a CTranslate2 model, which only --engine {FASTER_WHISPER} runs.")
    if checkpoint.is_converted or options.engine == FASTER_WHISPER:
        if not checkpoint.is_converted and kind != "whisper":
            raise InputError(f"{name} is no Whisper checkpoint. Run it without --engine {FASTER_WHISPER}.")
        require_extra(name, FASTER_WHISPER)
        from sn_wer.harness.models.faster_whisper import FasterWhisperRecognizer

        return FasterWhisperRecognizer(checkpoint, options)
    if options.precision:
        raise InputError(f"--precision goes with --engine {FASTER_WHISPER}, and {name} would run without it.")
    require_extra(name, "asr", f" {OTHER_WAYS}")
    from transformers.models.auto.modeling_auto import MODEL_FOR_CTC_MAPPING_NAMES

    from sn_wer.harness.models.ctc import CtcRecognizer
    from sn_wer.harness.models.whisper import WhisperRecognizer

    if kind == "whisper":
        return WhisperRecognizer(checkpoint, options)
    if kind in MODEL_FOR_CTC_MAPPING_NAMES:
        return CtcRecognizer(checkpoint, options)
    raise InputError(f"{name} is neither a Whisper nor a CTC checkpoint: its model_type is {kind}. {OTHER_WAYS}")
