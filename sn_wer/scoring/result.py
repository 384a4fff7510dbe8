"""Counts, and the rates that follow from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal, NamedTuple

from sn_wer.errors import InputError
from sn_wer.scoring.settings import Settings

FIELDS = (
    "sn_wer", "wer", "raw_wer", "sn_cer", "cer", "script_errors", "off_script_rate",
    "hits", "substitutions", "deletions", "insertions", "reference_words",
    "lexical_wer", "lexical_errors", "spelling_errors", "spacing_errors", "number_errors", "signature",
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
    lexical_errors: int = 0
    lexical_deletions: int = 0
    lexical_insertions: int = 0
    spelling_errors: int = 0
    spacing_errors: int = 0
    number_errors: int = 0
    markup_removed: int = 0
    words_ignored: int = 0


def rate(errors: float, length: float) -> float:
    """With no reference words at all this is the number of errors, as in jiwer."""
    return errors / (length or 1)


StepKind = Literal["correct", "script", "spelling", "spacing", "number", "substitution", "deletion", "insertion"]

ALIGNMENTS = ("alignment", "lexical_alignment")
FORGIVEN_KINDS: tuple[StepKind, ...] = ("script", "spelling", "spacing", "number")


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
    """With each word that matched across scripts written as on the other side, so that their WER is SN-WER."""
    alignment: tuple[Step, ...]
    """jiwer's, of the rewritten texts."""
    lexical_alignment: tuple[Step, ...]
    """The one behind lexical WER, in which a step may hold several words."""
    counts: Counts
    # Fields and not properties, so that a DataFrame of utterances has them.
    wer: float = field(init=False)
    sn_wer: float = field(init=False)
    lexical_wer: float = field(init=False)

    def __post_init__(self) -> None:
        counts = self.counts
        for name, errors in (
            ("wer", counts.errors),
            ("sn_wer", counts.sn_errors),
            ("lexical_wer", counts.lexical_errors),
        ):
            object.__setattr__(self, name, rate(errors, counts.reference_words))

    def as_dict(self) -> dict[str, object]:
        steps = {name: [step._asdict() for step in getattr(self, name)] for name in ALIGNMENTS}
        return {**vars(self), **steps, "counts": self.counts._asdict()}


@dataclass(frozen=True)
class Rates:
    """What follows from any counts."""

    counts: Counts

    @property
    def raw_wer(self) -> float:
        """WER of the untouched text, as jiwer gives it."""
        return rate(self.counts.raw_errors, self.counts.raw_reference_words)

    @property
    def wer(self) -> float:
        """Word error rate once case, punctuation and markup are normalized."""
        return rate(self.counts.errors, self.counts.reference_words)

    @property
    def cer(self) -> float:
        """Character error rate of the same normalized text."""
        return rate(self.counts.character_errors, self.counts.reference_characters)

    @property
    def sn_wer(self) -> float:
        """WER with script forgiven."""
        return rate(self.counts.sn_errors, self.counts.reference_words)

    @property
    def sn_cer(self) -> float:
        """CER with script forgiven. A word that matched nothing is put into its likeliest spelling."""
        return rate(self.counts.sn_character_errors, self.counts.sn_reference_characters)

    @property
    def lexical_wer(self) -> float:
        """WER with script, spelling, spacing and the form of numbers forgiven."""
        return rate(self.counts.lexical_errors, self.counts.reference_words)

    @property
    def lexical_errors(self) -> int:
        """The real errors: the substitutions, deletions and insertions behind `lexical_wer`."""
        return self.counts.lexical_errors

    @property
    def spelling_errors(self) -> int:
        """Errors under `sn_wer` that are only another spelling."""
        return self.counts.spelling_errors

    @property
    def spacing_errors(self) -> int:
        """Errors under `sn_wer` that are only words joined or split."""
        return self.counts.spacing_errors

    @property
    def number_errors(self) -> int:
        """Errors under `sn_wer` that are only the form of a number, a sign or an abbreviation."""
        return self.counts.number_errors

    @property
    def hits(self) -> int:
        """Words that are right under `sn_wer`."""
        return self.reference_words - self.substitutions - self.deletions

    @property
    def substitutions(self) -> int:
        """Wrong words under `sn_wer`."""
        return self.counts.sn_errors - self.deletions - self.insertions

    @property
    def deletions(self) -> int:
        """Missing words under `sn_wer`."""
        return self.counts.deletions

    @property
    def insertions(self) -> int:
        """Extra words under `sn_wer`."""
        return self.counts.insertions

    @property
    def reference_words(self) -> int:
        """Counted after normalization."""
        return self.counts.reference_words

    @property
    def script_errors(self) -> int:
        """Errors under `wer` that are only script."""
        return self.counts.errors - self.counts.sn_errors

    @property
    def off_script_rate(self) -> float:
        """The share of predicted words outside the language's own script."""
        return rate(self.counts.off_script_words, self.counts.predicted_words)


@dataclass(frozen=True, repr=False)
class Result(Rates):
    """The score of one or more utterances. Results made with the same settings add with `+`."""

    settings: Settings
    languages: frozenset[str]
    references_a_row: frozenset[int] = frozenset({1})
    utterances: tuple[Utterance, ...] | None = field(default=None, compare=False)
    """Filled by `details=True`."""

    @property
    def signature(self) -> str:
        """Names all that can move a score. Quote it with one."""
        return self.settings.signature(self.languages, self.references_a_row)

    def as_dict(self) -> dict[str, object]:
        """The fields that `evaluate` returns, ready for JSON."""
        fields: dict[str, object] = {name: getattr(self, name) for name in FIELDS}
        if self.utterances is not None:
            fields["utterances"] = [utterance.as_dict() for utterance in self.utterances]
        return fields

    @classmethod
    def total(cls, results: Sequence[Result]) -> Result:
        first = results[0]
        if other := next((result for result in results if result.settings != first.settings), None):
            raise InputError(
                f"Results with different settings cannot be added: {first.signature} and {other.signature}"
            )
        details = [result.utterances for result in results if result.utterances is not None]
        return cls(
            Counts._make(map(sum, zip(*(result.counts for result in results), strict=True))),
            first.settings,
            first.languages.union(*(result.languages for result in results)),
            first.references_a_row.union(*(result.references_a_row for result in results)),
            tuple(chain.from_iterable(details)) if len(details) == len(results) else None,
        )

    def __add__(self, other: Result) -> Result:
        return self.total([self, other]) if isinstance(other, Result) else NotImplemented

    def __radd__(self, other: int) -> Result:
        """Lets `sum(results)` start from 0."""
        return self if other == 0 else NotImplemented

    def __repr__(self) -> str:
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in FIELDS)})"
