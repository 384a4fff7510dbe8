"""Score a stream of rows, keeping only each row's counts."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.evidence import Evidence
from sn_wer.errors import InputError
from sn_wer.files.rows import Row
from sn_wer.scoring.result import Counts, Result, Utterance
from sn_wer.scoring.scorer import Scorer, lay_open
from sn_wer.text.variants import composed

LANGUAGE_COLUMN = "language"

Observer = Callable[[str, str, Utterance], None]
"""Is shown each utterance, after the system's name and the row's id."""


@dataclass
class Grouping:
    """Which group each row is in."""

    names: dict[str, int] = field(default_factory=dict)
    codes: "array[int]" = field(default_factory=lambda: array("i"))

    def add(self, name: str) -> None:
        self.codes.append(self.names.setdefault(name, len(self.names)))

    def sum(self, values: NDArray[np.integer]) -> NDArray[np.int64]:
        """Each group's total of every column, in the order of `names`."""
        totals = np.zeros((len(self.names), values.shape[1]), np.int64)
        np.add.at(totals, np.asarray(self.codes), values)
        return totals


@dataclass(frozen=True)
class System:
    """One system's transcripts, scored."""

    name: str
    result: Result
    counts: NDArray[np.int32]
    """A row of `Counts` for each utterance."""
    ids: list[str] | None
    reference_hashes: NDArray[np.int64]
    groupings: dict[str, Grouping]
    evidence: Evidence | None

    def columns(self, *names: str) -> NDArray[np.int32]:
        return self.counts[:, [Counts._fields.index(name) for name in names]]

    def grouping(self, column: str) -> Grouping:
        if column not in self.groupings:
            raise InputError(f"{self.name} was scored without the column {column!r}. Name it in score_rows(keep=...).")
        return self.groupings[column]


def score_rows(
    rows: Iterable[Row],
    name: str = "system",
    scorer: Scorer | None = None,
    *,
    keep: Iterable[str] = (),
    keep_ids: bool = True,
    evidence: Evidence | None = None,
    observers: Sequence[Observer] = (),
) -> System:
    """Score rows. `keep` names the columns to group by later, and `evidence` collects what a report shows.

    Only `compare` needs the ids.
    """
    scorer = scorer or Scorer()
    observers = [*observers, *([evidence.observe] if evidence else [])]
    groupings = {column: Grouping() for column in [LANGUAGE_COLUMN, *([keep] if isinstance(keep, str) else keep)]}
    counts, hashes, ids = array("i"), array("q"), []
    for number, row in enumerate(rows, start=1):
        try:
            language, counted = scorer.count(row.pair)
        except InputError as error:
            raise InputError(f"{row.record.place}: {error}") from None
        counts.extend(counted.counts)
        hashes.append(hash(frozenset([" ".join(composed(text).split()) for text in row.pair.references])))
        if keep_ids and row.id is not None:
            ids.append(row.id)
        for column, grouping in groupings.items():
            grouping.add(language.code if column.lower() == LANGUAGE_COLUMN else row.label(column))
        if observers:
            utterance = lay_open(row.pair, language, counted)
            for observe in observers:
                observe(name, row.id or str(number), utterance)
    if not counts:
        raise InputError(f"{name} has no rows to score.")
    table = np.frombuffer(counts, np.int32).reshape(-1, len(Counts._fields))
    languages = frozenset(groupings[LANGUAGE_COLUMN].names) - {""}
    result = Result(Counts(*table.sum(axis=0, dtype=np.int64).tolist()), scorer.settings, languages)
    return System(name, result, table, ids or None, np.frombuffer(hashes, np.int64), groupings, evidence)
