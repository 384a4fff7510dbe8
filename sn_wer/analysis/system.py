"""Score a stream of rows, keeping only each row's counts."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.confusions import WrongWords
from sn_wer.analysis.evidence import Evidence, with_times
from sn_wer.analysis.keywords import Keywords, KeywordScores, KeywordTally
from sn_wer.analysis.mistakes import Mistakes
from sn_wer.analysis.numbers import NumberScores, NumberTally
from sn_wer.caching import Memo
from sn_wer.errors import InputError
from sn_wer.files.rows import RECORDING_COLUMN, Flaw, Row
from sn_wer.languages.registry import Language
from sn_wer.scoring.batches import STREAMED, Batch, batches_of
from sn_wer.scoring.counting import ErrorCounter
from sn_wer.scoring.inputs import Pair
from sn_wer.scoring.result import Counts, Result, Utterance
from sn_wer.scoring.scorer import Scored, Scorer, Tracer
from sn_wer.scoring.trace import Trace
from sn_wer.text.variants import composed

LANGUAGE_COLUMN = "language"
NO_VALUE = "(none)"
CROSS = ","
"""Between the names of columns, it groups by all of them at once."""

Observer = Callable[[str, str, Utterance, Mapping[str, str]], None]
"""Is shown the system's name, the row's id, the utterance, and its value in each column that is kept."""

_composed = Memo(composed)


@dataclass
class Grouping:
    """Which group each row is in."""

    names: dict[str, int] = field(default_factory=dict)
    codes: "array[int]" = field(default_factory=lambda: array("i"))

    def extend(self, names: Iterable[str]) -> None:
        self.codes.extend([self.names.setdefault(name, len(self.names)) for name in names])


def rows_by_code(codes: NDArray[np.integer], count: int) -> list[NDArray[np.int64]]:
    """The rows that have each code from 0 up to `count`."""
    order = codes.argsort(kind="stable")
    return np.split(order, codes[order].searchsorted(np.arange(1, count + 1)))[:count]


@dataclass(frozen=True, kw_only=True)
class System:
    """One system's transcripts, scored."""

    name: str
    scorer: Scorer
    result: Result
    counts: NDArray[np.signedinteger]
    """A row of `Counts` for each utterance, in 16 bits if they all fit."""
    ids: list[str] | None
    reference_hashes: NDArray[np.int64]
    languages: Grouping
    groupings: dict[str, Grouping]
    evidence: Evidence | None
    numbers: NumberScores
    mistakes: WrongWords | None = None
    keywords: KeywordScores | None = None
    drawn_by: str | None = None
    """The column that intervals resample unless told otherwise: the recording, where the rows have one."""
    flawed: dict[Flaw, dict[int, str]] = field(default_factory=dict)
    """The rows that have each flaw: their places, and what to call them."""
    guessed: frozenset[Language] = frozenset()
    """The languages of the rows that named none."""

    def columns(self, *names: str) -> NDArray[np.int32]:
        return self.counts[:, [Counts._fields.index(name) for name in names]].astype(np.int32)

    def placed_mistakes(self) -> Mistakes:
        if not isinstance(self.mistakes, Mistakes):
            raise InputError(f"{self.name} was scored with keep_mistakes=False, and a comparison needs them.")
        return self.mistakes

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
    keep_mistakes: bool = True,
    keep_confusions: bool = False,
    keywords: Keywords | None = None,
    evidence: Evidence | None = None,
    observers: Sequence[Observer] = (),
) -> System:
    """Score rows. `keep` names the columns to group by later, and `evidence` collects what a report shows.

    Only `compare` needs the ids and the mistakes. The mistakes include the confusions, which take less memory alone.
    """
    scorer = scorer or Scorer()
    observers = [*observers, *([evidence.observe] if evidence else [])]
    kept = [keep] if isinstance(keep, str) else list(keep)
    languages, groupings = Grouping(), {column: Grouping() for column in kept}
    results, counts, hashes, ids = [], array("h"), array("q"), []
    flawed: dict[Flaw, dict[int, str]] = {}
    mistakes = Mistakes() if keep_mistakes else WrongWords() if keep_confusions else None
    tally = keywords and KeywordTally(keywords, scorer.settings)
    numbers, guessed = NumberTally(), set[Language]()

    def trace(batch: Batch[Row], counter: ErrorCounter, places: list[int], traced: Trace) -> None:
        own, own_places = [batch.items[place] for place in places], np.add(places, len(hashes))
        numbers.add(counter, own, own_places, traced)
        if mistakes:
            mistakes.add(counter, own_places, traced)
        if tally:
            tally.add(counter, own, own_places, traced)

    for batch in batches_of(rows, attrgetter("pair"), STREAMED):
        result, own_counts = _scored(scorer, batch, partial(trace, batch), details=bool(observers))
        codes = [language.code for language in batch.languages]
        for number, (row, utterance) in enumerate(
            zip(batch.items, result.utterances or (), strict=False), len(hashes) + 1
        ):
            groups = {
                part: _group_of(row, part, utterance.language) for column in kept for part in _crossed(row, column)
            }
            for observe in observers:
                observe(name, row.id or str(number), with_times(utterance, row), groups)
        for place, row in enumerate(batch.items, len(hashes)):
            for flaw in row.flaws:
                name_of_row = row.recording if flaw == "missing" else row.id
                flawed.setdefault(flaw, {})[place] = name_of_row or row.record.place
        results.append(replace(result, utterances=None))
        if counts.typecode == "h" and own_counts.max() > np.iinfo(np.int16).max:
            counts = array("i", counts)
        counts.frombytes(own_counts.astype(counts.typecode).tobytes())
        languages.extend(codes)
        guessed.update(own for own, given in zip(batch.languages, batch.pairs.languages, strict=True) if not given)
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
        scorer=scorer,
        result=Result.total(results),
        counts=np.frombuffer(counts, counts.typecode).reshape(-1, len(Counts._fields)),
        ids=ids or None,
        reference_hashes=np.frombuffer(hashes, np.int64),
        languages=languages,
        groupings=groupings,
        evidence=evidence,
        numbers=numbers.scores(),
        mistakes=mistakes,
        keywords=tally.scores() if tally else None,
        drawn_by=drawn_by,
        flawed=flawed,
        guessed=frozenset(guessed),
    )


def _scored(scorer: Scorer, batch: Batch[Row], tracer: Tracer | None, *, details: bool) -> Scored:
    try:
        return scorer.score_batch(batch, details=details, tracer=tracer)
    except InputError as error:
        if len(batch.items) == 1:
            raise InputError(f"{batch.items[0].record.place}: {error}") from None
        for half in batch.halves():  # to find the row at fault
            _scored(scorer, half, None, details=False)
        raise


def _hash_of_references(pair: Pair) -> int:
    return hash(frozenset([" ".join(map(_composed.__getitem__, text.split())) for text in pair.written_references]))


def _crossed(row: Row, column: str) -> list[str]:
    return [column] if CROSS not in column or row.has(column) else [part.strip() for part in column.split(CROSS)]


def _group_of(row: Row, column: str, language: str) -> str:
    """A column named "language" that was not read as the row's language is a column like any other."""
    if len(parts := _crossed(row, column)) > 1:
        return " / ".join(_group_of(row, part, language) or NO_VALUE for part in parts)
    if row.recording is not None and column.lower() == RECORDING_COLUMN:
        return row.recording
    if column.lower() != LANGUAGE_COLUMN:
        return row.label(column)
    return (row.has(column) and not row.names_language and row.label(column)) or language
