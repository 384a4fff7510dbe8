"""Score a stream of rows, keeping only each row's counts."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.evidence import Evidence
from sn_wer.analysis.timed import with_times
from sn_wer.errors import InputError
from sn_wer.files.rows import RECORDING_COLUMN, Row
from sn_wer.scoring.batches import Batch, batches_of
from sn_wer.scoring.inputs import Pair
from sn_wer.scoring.result import Counts, Result, Utterance
from sn_wer.scoring.scorer import Scored, Scorer
from sn_wer.text.variants import composed

LANGUAGE_COLUMN = "language"

Observer = Callable[[str, str, Utterance], None]
"""Is shown each utterance, after the system's name and the row's id."""


@dataclass
class Grouping:
    """Which group each row is in."""

    names: dict[str, int] = field(default_factory=dict)
    codes: "array[int]" = field(default_factory=lambda: array("i"))

    def extend(self, names: Iterable[str]) -> None:
        self.codes.extend([self.names.setdefault(name, len(self.names)) for name in names])

    def sum(self, values: NDArray[np.integer]) -> NDArray[np.int64]:
        """Each group's total of every column, in the order of `names`."""
        totals = np.zeros((len(self.names), values.shape[1]), np.int64)
        np.add.at(totals, np.asarray(self.codes), values)
        return totals


@dataclass(frozen=True, kw_only=True)
class System:
    """One system's transcripts, scored."""

    name: str
    result: Result
    counts: NDArray[np.int32]
    """A row of `Counts` for each utterance."""
    ids: list[str] | None
    reference_hashes: NDArray[np.int64]
    languages: Grouping
    groupings: dict[str, Grouping]
    evidence: Evidence | None
    drawn_by: str | None = None
    """The column that intervals resample unless told otherwise: the recording, where the rows have one."""

    def columns(self, *names: str) -> NDArray[np.int32]:
        return self.counts[:, [Counts._fields.index(name) for name in names]]

    def grouping(self, column: str) -> Grouping:
        if column not in self.groupings and column.lower() == LANGUAGE_COLUMN:
            return self.languages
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
    languages, groupings = Grouping(), {column: Grouping() for column in ([keep] if isinstance(keep, str) else keep)}
    results, counts, hashes, ids = [], array("i"), array("q"), []
    for batch in batches_of(rows, attrgetter("pair")):
        result, own_counts = _scored(scorer, batch, details=bool(observers))
        for number, (row, utterance) in enumerate(
            zip(batch.items, result.utterances or (), strict=False), len(hashes) + 1
        ):
            for observe in observers:
                observe(name, row.id or str(number), with_times(utterance, row))
        results.append(replace(result, utterances=None))
        counts.frombytes(own_counts.astype(np.int32).tobytes())
        codes = [language.code for language in batch.languages]
        languages.extend(codes)
        hashes.extend(map(_hash_of_references, batch.pairs))
        ids += [row.id for row in batch.items if row.id is not None] if keep_ids else []
        if drawn_by := None if batch.items[0].recording is None else RECORDING_COLUMN:
            groupings.setdefault(drawn_by, Grouping())
        for column, grouping in groupings.items():
            grouping.extend(_group_of(row, column, code) for row, code in zip(batch.items, codes, strict=True))
    if not results:
        raise InputError(f"{name} has no rows to score.")
    return System(
        name=name,
        result=Result.total(results),
        counts=np.frombuffer(counts, np.int32).reshape(-1, len(Counts._fields)),
        ids=ids or None,
        reference_hashes=np.frombuffer(hashes, np.int64),
        languages=languages,
        groupings=groupings,
        evidence=evidence,
        drawn_by=drawn_by,
    )


def _scored(scorer: Scorer, batch: Batch[Row], *, details: bool) -> Scored:
    try:
        return scorer.score_batch(batch, details=details)
    except InputError as error:
        if len(batch.items) == 1:
            raise InputError(f"{batch.items[0].record.place}: {error}") from None
        for half in batch.halves():  # to find the row at fault
            _scored(scorer, half, details=False)
        raise


def _hash_of_references(pair: Pair) -> int:
    return hash(frozenset([" ".join(composed(text).split()) for text in pair.written_references]))


def _group_of(row: Row, column: str, language: str) -> str:
    """A column named "language" that was not read as the row's language is a column like any other."""
    if row.recording is not None and column.lower() == RECORDING_COLUMN:
        return row.recording
    if column.lower() != LANGUAGE_COLUMN:
        return row.label(column)
    return (row.has(column) and not row.names_language and row.label(column)) or language
