"""The file that `evaluate.load` fetches from the Hub. The metric itself lives in the package."""

from sn_wer.sn_wer import SnWer  # From: git+https://huggingface.co/spaces/OWNER/sn_wer

__all__ = ["SnWer"]
