"""Collect the words behind a score, for a report."""

import heapq
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple

from sn_wer.analysis.shown_steps import shown_steps
from sn_wer.files.cues import Timeline
from sn_wer.files.rows import Row
from sn_wer.scoring.result import FORGIVEN_KINDS, Utterance
from sn_wer.text.writing_systems import script_of

MAX_UTTERANCES_KEPT = 20_000


@dataclass(frozen=True)
class TimedUtterance(Utterance):
    """Remembers how its files were cut, for the observers that show it."""

    timeline: Timeline


def with_times(utterance: Utterance, row: Row) -> Utterance:
    if row.timeline is None:
        return utterance
    given = {one.name: getattr(utterance, one.name) for one in fields(utterance) if one.init}
    return TimedUtterance(**given, timeline=row.timeline)


class Kept(NamedTuple):
    id: str
    utterance: Utterance
    groups: Mapping[str, str]
    """Its value in each column that is kept."""


class Evidence:
    """Collects what a report shows: tallies of every row, and the alignments of those with the most errors."""

    def __init__(self, utterances_kept: int = MAX_UTTERANCES_KEPT) -> None:
        self.scripts: Counter[str] = Counter()
        self.forgiven: Counter[tuple[str, str, str]] = Counter()
        self.seen = 0
        self._capacity = utterances_kept
        self._kept: list[tuple[int, int, Kept]] = []

    def observe(self, _system: str, key: str, utterance: Utterance, groups: Mapping[str, str]) -> None:
        self.scripts.update(script_of[step.prediction] for step in utterance.alignment if step.prediction)
        for (kind, reference, prediction), _ in shown_steps(utterance):
            if kind in FORGIVEN_KINDS:
                self.forgiven[reference, prediction, kind] += 1
        self.seen += 1
        entry = utterance.counts.lexical_errors, -self.seen, Kept(key, utterance, groups)
        (heapq.heappush if len(self._kept) < self._capacity else heapq.heappushpop)(self._kept, entry)

    def utterances(self) -> list[Kept]:
        """The kept utterances, in the file's order."""
        return [kept for *_, kept in sorted(self._kept, key=lambda entry: -entry[1])]
