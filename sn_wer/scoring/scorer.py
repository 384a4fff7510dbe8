"""Score rows under one set of settings."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Self

import numpy as np

from sn_wer.errors import InputError
from sn_wer.languages.registry import Language
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.transliteration import PAPER_METHODS, library_version
from sn_wer.scoring.batches import Batch, batches_in, batches_of
from sn_wer.scoring.counting import ErrorCounter
from sn_wer.scoring.inputs import Languages, Pair, Pairs, Predictions, References, checked_pairs
from sn_wer.scoring.references import count_pairs
from sn_wer.scoring.result import Counts, Result, Utterance
from sn_wer.scoring.settings import DEFAULT_METHOD, Settings
from sn_wer.scoring.shared_counters import shared_counter
from sn_wer.scoring.trace import Trace
from sn_wer.scoring.word_lists import PairSource, WordSource, digest, read_pairs, read_phrases

METHODS = (DEFAULT_METHOD, *PAPER_METHODS)

Tracer = Callable[[ErrorCounter, list[int], Trace], None]
"""Is shown one language's alignments, after the counter that numbered their words and their places in the batch."""


class Scored(NamedTuple):
    """The outcome of a batch, in its own order."""

    result: Result
    counts: Ints
    """A row of `Counts` for each utterance."""


class Scorer:
    """Holds the settings, so that many batches or files can be scored alike. `score` describes them."""

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        normalize_punctuation: bool = True,
        normalize_digits: bool = True,
        normalize_markup: bool = True,
        accepted_pairs: PairSource | None = None,
        ignore_words: WordSource | None = None,
    ) -> None:
        if method not in METHODS:
            raise InputError(f"Unknown method {method!r}. Choose from {', '.join(METHODS)}.")
        self._accepted_pairs = read_pairs(accepted_pairs)
        self._ignored = read_phrases(ignore_words, "Word to ignore")
        if self._accepted_pairs and method != DEFAULT_METHOD:
            raise InputError(f"Accepted pairs work with the {DEFAULT_METHOD} method only, not with {method}.")
        self.settings = Settings(
            method=method,
            library=library_version(method) if method in PAPER_METHODS else "",
            normalize_punctuation=bool(normalize_punctuation),
            normalize_digits=bool(normalize_digits),
            normalize_markup=bool(normalize_markup),
            accepted_pairs=digest(self._accepted_pairs),
            ignore_words=digest(self._ignored),
        )

    def score(
        self, *, predictions: Predictions, references: References, language: Languages = None, details: bool = False
    ) -> Result:
        return self.score_pairs(checked_pairs(predictions, references, language), details=details)

    def score_pairs(self, pairs: Iterable[Pair], *, details: bool = False, lexical: bool = True) -> Result:
        """Without `lexical`, which takes most of the time on poor rows, lexical WER is only a copy of SN-WER."""
        batches = batches_in(pairs) if isinstance(pairs, Pairs) else batches_of(pairs, lambda pair: pair)
        results = [self.score_batch(batch, details=details, lexical=lexical).result for batch in batches]
        if not results:
            raise InputError("There are no rows to score. Give at least one prediction and its reference.")
        return Result.total(results)

    def score_batch(
        self, batch: Batch[Any], *, details: bool = False, lexical: bool = True, tracer: Tracer | None = None
    ) -> Scored:
        rows_in = batch.rows_by_language()
        counts = np.empty((len(batch.pairs), len(Counts._fields)), np.int64)
        utterances: dict[int, Utterance] = {}
        for language, rows in rows_in.items():
            with self.counter_for(language) as counter:
                pairs = batch.pairs[rows] if len(rows_in) > 1 else batch.pairs
                counted = count_pairs(counter, pairs, details=details, lexical=lexical)
                if tracer:
                    tracer(counter, rows, counted.trace)
            counts[rows] = counted.counts
            utterances.update(zip(rows, counted.utterances, strict=False))
        result = Result(
            Counts._make(counts.sum(axis=0).tolist()),
            self.settings,
            frozenset(language.code for language in rows_in),
            batch.reference_counts(),
            tuple(map(utterances.__getitem__, range(len(utterances)))) if details else None,
        )
        return Scored(result, counts)

    def check(self, language: Language) -> None:
        """Raises if the method cannot serve the language."""
        with self.counter_for(language):
            pass

    def counter_for(self, language: Language) -> AbstractContextManager[ErrorCounter]:
        return shared_counter(
            (language, self.settings),
            lambda: ErrorCounter(language, self.settings, self._accepted_pairs, self._ignored),
        )

    def with_settings(self, **changes: Any) -> Self:
        """A scorer like this one, but for these arguments of the constructor."""
        settings: dict[str, Any] = {
            "method": self.settings.method,
            "normalize_punctuation": self.settings.normalize_punctuation,
            "normalize_digits": self.settings.normalize_digits,
            "normalize_markup": self.settings.normalize_markup,
            "accepted_pairs": self._accepted_pairs,
            "ignore_words": self._ignored,
        }
        return type(self)(**settings | changes)


def score(
    *,
    predictions: Predictions,
    references: References,
    language: Languages = None,
    method: str = DEFAULT_METHOD,
    normalize_punctuation: bool = True,
    normalize_digits: bool = True,
    normalize_markup: bool = True,
    accepted_pairs: PairSource | None = None,
    ignore_words: WordSource | None = None,
    details: bool = False,
) -> Result:
    """Compute WER, SN-WER and lexical WER, and how much of the error was only writing.

    Args:
        predictions: One transcript a row. A bare string is one row.
        references: One reference a row; or a list of them, of which the closest counts; or a list of slots, each a
            list of its variants.
        language: A code or name, or one a row. Left out, it is detected from all the rows together.
        method: "spelling", or the paper's "itrans", "iast" or "icu".
        normalize_punctuation: Whether punctuation is removed.
        normalize_digits: Whether native digits and digit grouping are unified.
        normalize_markup: Whether tags, timestamps and glosses are removed.
        accepted_pairs: Further words or phrases that match: a file's path, or pairs.
        ignore_words: Words or phrases to drop from both sides, such as fillers: a file's path, or a list.
        details: Whether to keep each row's rewritten texts and alignments, in `utterances`.
    """
    scorer = Scorer(
        method,
        normalize_punctuation=normalize_punctuation,
        normalize_digits=normalize_digits,
        normalize_markup=normalize_markup,
        accepted_pairs=accepted_pairs,
        ignore_words=ignore_words,
    )
    return scorer.score(predictions=predictions, references=references, language=language, details=details)
