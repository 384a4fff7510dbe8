"""Which of a grid's models is best, for each data set and language."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sn_wer.analysis import Comparison, compare, score_rows
from sn_wer.harness.outcome import Outcome, stored_rows
from sn_wer.reports.score_tables import tables_of
from sn_wer.reports.tables import Table
from sn_wer.scoring.scorer import Scorer


@dataclass(frozen=True)
class Verdict:
    dataset: str
    language: str
    comparison: Comparison
    left_out: list[str]
    """The clips that only some of the models transcribed."""

    def as_dict(self) -> dict[str, object]:
        return {
            "dataset": self.dataset,
            "language": self.language,
            "left_out": self.left_out,
        } | self.comparison.as_dict()

    def tables(self) -> list[Table]:
        note = f"It leaves out {len(self.left_out)} clip(s) that only some of the models transcribed."
        heading = Table(f"The verdict on {self.dataset}, {self.language}", (), (), [note] if self.left_out else [])
        return [heading, *tables_of(self.comparison)]


def verdicts_of(outcomes: Sequence[Outcome], scorer: Scorer) -> Iterator[Verdict]:
    cells: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if outcome.result:
            cells[outcome.dataset, outcome.language].append(outcome)
    for (dataset, language), rivals in cells.items():
        if len(rivals) < 2:
            continue
        ids = [{str(row.id) for row in stored_rows(rival.folder)} for rival in rivals]
        if shared := set.intersection(*ids):
            systems = [
                score_rows((row for row in stored_rows(rival.folder) if row.id in shared), rival.model, scorer)
                for rival in rivals
            ]
            yield Verdict(dataset, language, compare(systems), sorted(set.union(*ids) - shared))
