"""Score rows under one set of settings."""

from collections.abc import Iterable
from typing import Any, Self

from sn_wer.errors import InputError
from sn_wer.scoring.alignment import align
from sn_wer.scoring.counting import Counted, UtteranceCounter
from sn_wer.scoring.inputs import Languages, Pair, Predictions, References, checked_pairs
from sn_wer.scoring.result import Counts, Result, Utterance, total
from sn_wer.scoring.rewriters import Rewriter, SpellingRewriter, TransliteratingRewriter
from sn_wer.scoring.settings import Settings
from sn_wer.matching.accepted_pairs import AcceptedPairs, PairSource
from sn_wer.languages.registry import Language, guess_language
from sn_wer.matching.matcher import Matcher
from sn_wer.matching.transliteration import PAPER_METHODS, library_version, transliterator
from sn_wer.text.normalize import Normalizer, normalizer_for

DEFAULT_METHOD = "spelling"
METHODS = (DEFAULT_METHOD, *PAPER_METHODS)


class Scorer:
    """Holds the settings, so that many batches or files can be scored alike. `score` describes them."""

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        normalize_punctuation: bool = True,
        normalize_digits: bool = True,
        accepted_pairs: PairSource | None = None,
    ) -> None:
        if method not in METHODS:
            raise InputError(f"Unknown method {method!r}. Choose from {', '.join(METHODS)}.")
        self._accepted_pairs = AcceptedPairs(() if accepted_pairs is None else accepted_pairs)
        if self._accepted_pairs and method != DEFAULT_METHOD:
            raise InputError(f"Accepted pairs work with the {DEFAULT_METHOD} method only, not with {method}.")
        self.settings = Settings(
            method,
            library_version(method) if method in PAPER_METHODS else "",
            bool(normalize_punctuation),
            bool(normalize_digits),
            self._accepted_pairs.digest(),
        )
        self._counters: dict[Language, UtteranceCounter] = {}

    def score(
        self, *, predictions: Predictions, references: References, language: Languages = None, details: bool = False
    ) -> Result:
        return self.score_pairs(checked_pairs(predictions, references, language), details=details)

    def score_pairs(self, pairs: Iterable[Pair], *, details: bool = False) -> Result:
        languages: set[str] = set()
        utterances: list[Utterance] = []

        def counts_of(pair: Pair) -> Counts:
            language, counted = self.count(pair)
            languages.add(language.code)
            if details:
                utterances.append(lay_open(pair, language, counted))
            return counted.counts

        counts = total(map(counts_of, pairs))
        if not counts.utterances:
            raise InputError("There are no rows to score. Give at least one prediction and its reference.")
        return Result(counts, self.settings, frozenset(languages - {""}), tuple(utterances) if details else None)

    def count(self, pair: Pair) -> tuple[Language, Counted]:
        language = language_of(pair)
        return language, self.counter_for(language).count(pair.prediction, pair.references)

    def counter_for(self, language: Language) -> UtteranceCounter:
        """Raises if the method cannot serve the language."""
        if (counter := self._counters.get(language)) is None:
            counter = UtteranceCounter(language, self.normalizer_for(language), self.rewriter_for(language))
            self._counters[language] = counter
        return counter

    def normalizer_for(self, language: Language) -> Normalizer:
        punctuation, digits = self.settings.normalize_punctuation, self.settings.normalize_digits
        return normalizer_for(language.conventions(punctuation=punctuation, digits=digits))

    def rewriter_for(self, language: Language) -> Rewriter:
        normalizer = self.normalizer_for(language)
        if self.settings.method == DEFAULT_METHOD:
            return SpellingRewriter(Matcher(language, self._accepted_pairs.lookup(normalizer)))
        # A row in none of our scripts has no script to be converted to.
        transliterate = transliterator(self.settings.method, language) if language.code else str
        return TransliteratingRewriter(transliterate, normalizer)

    def with_settings(self, **changes: Any) -> Self:
        """A scorer like this one, but for these arguments of the constructor."""
        settings: dict[str, Any] = {
            "method": self.settings.method,
            "normalize_punctuation": self.settings.normalize_punctuation,
            "normalize_digits": self.settings.normalize_digits,
            "accepted_pairs": self._accepted_pairs.pairs,
        }
        return type(self)(**settings | changes)


def language_of(pair: Pair) -> Language:
    return pair.language or guess_language(" ".join(sorted(pair.references)), pair.prediction)


def lay_open(pair: Pair, language: Language, counted: Counted) -> Utterance:
    rewritten_reference, rewritten_prediction = map(" ".join, counted.rewritten)
    return Utterance(
        counted.reference,
        pair.prediction,
        language.code,
        rewritten_reference,
        rewritten_prediction,
        align(counted.words, counted.rewritten),
        counted.counts,
    )


def score(
    *,
    predictions: Predictions,
    references: References,
    language: Languages = None,
    method: str = DEFAULT_METHOD,
    normalize_punctuation: bool = True,
    normalize_digits: bool = True,
    accepted_pairs: PairSource | None = None,
    details: bool = False,
) -> Result:
    """Compute WER, SN-WER and how much of the error was only script.

    Args:
        predictions: One transcript a row. A bare string is one row.
        references: One reference a row, or a list of them, of which the closest counts.
        language: A code or name, or one a row. Left out, it follows from each row's script.
        method: "spelling", or the paper's "itrans", "iast" or "icu".
        normalize_punctuation: Whether punctuation is removed.
        normalize_digits: Whether native digits and digit grouping are unified.
        accepted_pairs: Further words that match across scripts: a file's path, or pairs of words.
        details: Whether to keep each row's rewritten texts and alignment, in `utterances`.
    """
    scorer = Scorer(
        method,
        normalize_punctuation=normalize_punctuation,
        normalize_digits=normalize_digits,
        accepted_pairs=accepted_pairs,
    )
    return scorer.score(predictions=predictions, references=references, language=language, details=details)
