"""From rows to a decision: totals, intervals, breakdowns and paired tests, all from per-utterance counts."""

from sn_wer.analysis.comparison import Comparison, compare
from sn_wer.analysis.evidence import Evidence
from sn_wer.analysis.keywords import Keywords
from sn_wer.analysis.resampling import Resampling
from sn_wer.analysis.summary import Summary, summarize
from sn_wer.analysis.system import System, score_rows

__all__ = [
    "Comparison",
    "Evidence",
    "Keywords",
    "Resampling",
    "Summary",
    "System",
    "compare",
    "score_rows",
    "summarize",
]
