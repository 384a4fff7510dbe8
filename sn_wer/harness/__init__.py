"""Run speech models over data sets, and score them in training."""

from importlib.util import find_spec


def has_asr_extra() -> bool:
    return all(map(find_spec, ("accelerate", "soundfile", "soxr", "torch", "transformers")))
