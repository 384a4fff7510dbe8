"""An utterance that remembers how its files were cut, for the observers that show it."""

from dataclasses import dataclass

from sn_wer.files.cues import Timeline
from sn_wer.files.rows import Row
from sn_wer.scoring.result import Utterance


@dataclass(frozen=True)
class TimedUtterance(Utterance):
    timeline: Timeline


def with_times(utterance: Utterance, row: Row) -> Utterance:
    return utterance if row.timeline is None else TimedUtterance(**vars(utterance), timeline=row.timeline)
