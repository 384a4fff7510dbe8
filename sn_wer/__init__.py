"""Script-normalized word error rate: tells a wrong script from a wrong word."""

from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.scoring.result import Result, Step, Utterance
from sn_wer.scoring.scorer import Scorer, score
from sn_wer.scoring.explain import explain
from sn_wer.version import __version__

METRIC_PATH = str(Path(__file__).with_name("sn_wer.py"))
"""What to give `evaluate.load` from any directory."""

__all__ = ["METRIC_PATH", "InputError", "Result", "Scorer", "Step", "Utterance", "__version__", "explain", "score"]
