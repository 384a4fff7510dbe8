"""What the models that run in transformers share."""

import torch
import transformers

from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.models.devices import choose_device
from sn_wer.harness.models.recognizer import Decoding, Recognizer
from sn_wer.harness.options import TRANSFORMERS, EngineOptions


class TorchRecognizer(Recognizer):
    engine = TRANSFORMERS
    packages = ("transformers", "torch")

    def __init__(self, checkpoint: Checkpoint, options: EngineOptions) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.checkpoint, self.name = checkpoint, checkpoint.name
        gpus = {"cuda": torch.cuda.is_available() and torch.cuda.device_count(), "mps": torch.mps.device_count()}
        self.device, index = choose_device(options.device, gpus, "PyTorch")
        self._device = torch.device(self.device, index) if self.device == "cuda" else torch.device(self.device)
        self._dtype = "float16" if self.device == "cuda" else "float32"
        self.config = checkpoint.load(transformers.AutoConfig)
        if not checkpoint.file("preprocessor_config.json", "processor_config.json"):
            raise checkpoint.lacks("preprocessor_config.json")
        self._extractor = checkpoint.load(transformers.AutoFeatureExtractor)
        self.sampling_rate = int(self._extractor.sampling_rate)

    @property
    def stored_name(self) -> str:
        return self.checkpoint.stored_name

    def revision(self, decoding: Decoding) -> str:
        return self.checkpoint.revision()
