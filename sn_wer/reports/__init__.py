"""Show an analysis: as tables, as a file of utterances, or as one HTML page."""

from sn_wer.reports.report import write_report
from sn_wer.reports.score_tables import render
from sn_wer.reports.utterance_file import utterance_file

__all__ = ["render", "utterance_file", "write_report"]
