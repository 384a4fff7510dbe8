"""Rows in which a system looped or invented speech. A few of them can decide a corpus rate."""

from dataclasses import dataclass

from sn_wer.analysis.system import System
from sn_wer.scoring.result import rate

FEWEST_EXTRA_WORDS = 10


@dataclass(frozen=True)
class Runaways:
    rows: int
    errors: int
    """Their real errors."""
    share_of_errors: float
    lexical_wer_without: float | None
    """Over the other rows, if there are any."""


def runaways_of(system: System) -> Runaways:
    """A row ran away if it has as many extra words as its reference has words, and at least ten."""
    extra, errors, words = system.columns("lexical_insertions", "lexical_errors", "reference_words").T
    ran = (extra >= words) & (extra >= FEWEST_EXTRA_WORDS)
    own, others = int(errors[ran].sum()), int(errors[~ran].sum())
    without = None if ran.all() else rate(others, int(words[~ran].sum()))
    return Runaways(int(ran.sum()), own, rate(own, own + others), without)
