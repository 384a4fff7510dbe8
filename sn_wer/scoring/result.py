"""Counts, and the rates that follow from them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import add
from typing import Literal, NamedTuple

from sn_wer.errors import InputError
from sn_wer.scoring.settings import Settings

FIELDS = (
    "sn_wer", "wer", "raw_wer", "sn_cer", "cer", "script_errors", "off_script_rate",
    "hits", "substitutions", "deletions", "insertions", "reference_words", "signature",
)  # fmt: skip


class Counts(NamedTuple):
    """All that is kept of an utterance. Totals, intervals and tests are sums of these."""

    utterances: int = 0
    raw_errors: int = 0
    raw_reference_words: int = 0
    errors: int = 0
    reference_words: int = 0
    sn_errors: int = 0
    deletions: int = 0
    insertions: int = 0
    character_errors: int = 0
    reference_characters: int = 0
    sn_character_errors: int = 0
    sn_reference_characters: int = 0
    off_script_words: int = 0
    predicted_words: int = 0


def total(counts: Iterable[Iterable[int]]) -> Counts:
    summed = list(Counts())
    for row in counts:
        summed = list(map(add, summed, row))
    return Counts(*summed)


def rate(errors: float, length: float) -> float:
    """With no reference words at all this is the number of errors, as in jiwer."""
    return errors / (length or 1)


StepKind = Literal["correct", "script", "substitution", "deletion", "insertion"]


class Step(NamedTuple):
    """One column of an alignment, with the words as normalized but not rewritten. A missing word is ""."""

    kind: StepKind
    reference: str
    prediction: str


@dataclass(frozen=True)
class Utterance:
    """One row, laid open. With several references, `reference` is the one that counted."""

    reference: str
    prediction: str
    language: str
    rewritten_reference: str
    rewritten_prediction: str
    alignment: tuple[Step, ...]
    counts: Counts

    def as_dict(self) -> dict[str, object]:
        alignment = [step._asdict() for step in self.alignment]
        return {**vars(self), "alignment": alignment, "counts": self.counts._asdict()}


@dataclass(frozen=True, repr=False)
class Result:
    """The score of one or more utterances. Results made with the same settings add with `+`."""

    counts: Counts
    settings: Settings
    languages: frozenset[str]
    utterances: tuple[Utterance, ...] | None = field(default=None, compare=False)
    """Filled by `details=True`."""

    @property
    def raw_wer(self) -> float:
        return rate(self.counts.raw_errors, self.counts.raw_reference_words)

    @property
    def wer(self) -> float:
        return rate(self.counts.errors, self.counts.reference_words)

    @property
    def cer(self) -> float:
        return rate(self.counts.character_errors, self.counts.reference_characters)

    @property
    def sn_wer(self) -> float:
        return rate(self.counts.sn_errors, self.counts.reference_words)

    @property
    def sn_cer(self) -> float:
        return rate(self.counts.sn_character_errors, self.counts.sn_reference_characters)

    @property
    def hits(self) -> int:
        return self.reference_words - self.substitutions - self.deletions

    @property
    def substitutions(self) -> int:
        return self.counts.sn_errors - self.deletions - self.insertions

    @property
    def deletions(self) -> int:
        return self.counts.deletions

    @property
    def insertions(self) -> int:
        return self.counts.insertions

    @property
    def reference_words(self) -> int:
        return self.counts.reference_words

    @property
    def script_errors(self) -> int:
        return self.counts.errors - self.counts.sn_errors

    @property
    def off_script_rate(self) -> float:
        return rate(self.counts.off_script_words, self.counts.predicted_words)

    @property
    def signature(self) -> str:
        return self.settings.signature(self.languages)

    def as_dict(self) -> dict[str, object]:
        fields: dict[str, object] = {name: getattr(self, name) for name in FIELDS}
        if self.utterances is not None:
            fields["utterances"] = [utterance.as_dict() for utterance in self.utterances]
        return fields

    def __add__(self, other: Result) -> Result:
        if not isinstance(other, Result):
            return NotImplemented
        if other.settings != self.settings:
            raise InputError(f"Results with different settings cannot be added: {self.signature} and {other.signature}")
        utterances = None if self.utterances is None or other.utterances is None else self.utterances + other.utterances
        return Result(total([self.counts, other.counts]), self.settings, self.languages | other.languages, utterances)

    def __radd__(self, other: int) -> Result:
        """Lets `sum(results)` start from 0."""
        return self if other == 0 else NotImplemented

    def __repr__(self) -> str:
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in FIELDS)})"
