"""The paper's experiments, on anyone's data."""

from sn_wer.validation.validation import Validation, validate

__all__ = ["Validation", "validate"]
