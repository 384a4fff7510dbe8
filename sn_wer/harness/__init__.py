"""Run speech models over data sets, and score them in training."""

from importlib.util import find_spec

from sn_wer.errors import InputError


class NotOfferedError(InputError):
    """A data set or a model lacks a language. A grid goes on without that cell."""


def has_asr_extra() -> bool:
    return all(map(find_spec, ("accelerate", "soundfile", "soxr", "torch", "transformers")))
