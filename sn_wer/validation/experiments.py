"""Measure one method: on corpora whose faults are known, and across systems."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from statistics import StatisticsError, correlation

from sn_wer.analysis.comparison import narrowing
from sn_wer.errors import InputError
from sn_wer.languages.brahmic import from_common, to_common
from sn_wer.languages.registry import LANGUAGES
from sn_wer.scoring.inputs import Pair
from sn_wer.scoring.result import Counts, Result
from sn_wer.scoring.scorer import Scorer
from sn_wer.scoring.settings import DEFAULT_METHOD
from sn_wer.text.markup import without_markup
from sn_wer.text.writing_systems import BLOCK_SIZE, BRAHMIC_BLOCKS
from sn_wer.validation import perturbations
from sn_wer.validation.corpus import Corpus

ROMANIZED_SHARES = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)
PAPER_SHARE = 0.5
REPLACED_SHARES = (0.2, 0.25, 0.3)
FEWEST_ERRORS = 50
FEWEST_WORDS = 100
MOST_WORDS_COMPARED = 5000
_FEWEST_POINTS = 3

Cells = Mapping[tuple[str, str], Sequence[Pair]]
"""The rows of each system in each language."""


class NotMeasurableError(InputError):
    """The data cannot answer this check. The message says why."""


def _need(count: int, least: int, what: str) -> None:
    if count < least:
        raise NotMeasurableError(f"too little data: fewer than {least} {what}")


class Experiments:
    def __init__(self, make_scorer: Callable[[], Scorer], corpora: Sequence[Corpus], cells: Cells, seed: int) -> None:
        self._make_scorer = make_scorer
        self._corpora = corpora
        self._cells = cells
        self._seed = seed
        self._after_replacing = cache(self._count_after_replacing)

    @cached_property
    def scorer(self) -> Scorer:
        """Made late, so that a method that is not installed fails each check and not the command."""
        return self._make_scorer()

    def _score(
        self, make: Callable[[Corpus], Iterable[Pair]], scorer: Scorer | None = None, *, lexical: bool = False
    ) -> Result:
        pairs = (pair for corpus in self._corpora for pair in make(corpus))
        return (scorer or self.scorer).score_pairs(pairs, lexical=lexical)

    @cached_property
    def as_given(self) -> Result:
        return self._score(lambda corpus: corpus.pairs)

    @cached_property
    def _romanized(self) -> dict[float, Result]:
        make = partial(perturbations.romanized, seed=self._seed)
        return {share: self._score(partial(make, share=share)) for share in ROMANIZED_SHARES}

    @property
    def curve(self) -> dict[float, Result]:
        """The result as more and more of the predicted words are romanized."""
        added = self._romanized[PAPER_SHARE].counts.errors - self._romanized[0].counts.errors
        _need(added, FEWEST_ERRORS, "right words in native script were romanized")
        return self._romanized

    def rise(self, metric: str, share: float) -> float:
        return float(getattr(self.curve[share], metric) - getattr(self.curve[0], metric))

    def inflation_removed(self, share: float) -> float:
        return 1 - self.rise("sn_wer", share) / self.rise("wer", share)

    def sensitivity(self, kind: perturbations.Replacement, errors: str = "sn_errors") -> float:
        """The references score 0, so the errors after replacing are the rise."""
        counts = self._after_replacing(kind)
        return float(getattr(counts, errors) / counts.errors)

    def _count_after_replacing(self, kind: perturbations.Replacement) -> Counts:
        counts = self._score(
            lambda corpus: (
                pair for share in REPLACED_SHARES for pair in perturbations.replaced(corpus, share, kind, self._seed)
            ),
            lexical=True,
        ).counts
        _need(counts.errors // len(REPLACED_SHARES), FEWEST_ERRORS, "words could be replaced")
        return counts

    def shuffled(self, *, in_latin: bool) -> float:
        movable = sum(
            len(row.reference) for corpus in self._corpora for row in corpus.sentences if len(row.reference) > 2
        )
        _need(movable, FEWEST_WORDS, "words are in sentences of three or more")
        return self._score(lambda corpus: perturbations.shuffled(corpus, self._seed, in_latin=in_latin)).sn_wer

    def all_replaced(self, kind: perturbations.Replacement) -> float:
        self._need_vocabulary()
        return self._score(lambda corpus: perturbations.replaced(corpus, 1, kind, self._seed)).sn_wer

    def forgiven_among_unrelated_words(self) -> float:
        """What lexical WER takes off SN-WER when nothing is right, in either script."""
        self._need_vocabulary()
        kinds: tuple[perturbations.Replacement, ...] = ("native", "romanized")
        results = [
            self._score(partial(perturbations.replaced, share=1, kind=kind, seed=self._seed), lexical=True)
            for kind in kinds
        ]
        return max(result.sn_wer - result.lexical_wer for result in results)

    def _need_vocabulary(self) -> None:
        _need(sum(len(corpus.spellings) for corpus in self._corpora), FEWEST_WORDS, "distinct native words")

    def change_when(self, **settings: bool) -> float:
        return abs(
            self._score(lambda corpus: corpus.pairs, self.scorer.with_settings(**settings)).sn_wer
            - self.as_given.sn_wer
        )

    def change_in_devanagari(self) -> float:
        """The paper's methods read Latin into Devanagari. The default matches first, and then writes Devanagari."""
        if any(corpus.language.script not in BRAHMIC_BLOCKS for corpus in self._corpora):
            raise NotMeasurableError("only for Brahmic scripts")
        if all(corpus.language.script == "Devanagari" for corpus in self._corpora):
            raise NotMeasurableError("the script is Devanagari already")
        return abs(self._score(self._in_devanagari).sn_wer - self.as_given.sn_wer)

    def _in_devanagari(self, corpus: Corpus) -> Iterable[Pair]:
        own_block = BRAHMIC_BLOCKS[corpus.language.script]
        own_letters = re.compile(f"[{chr(own_block)}-{chr(own_block + BLOCK_SIZE - 1)}]+")
        normalizer = self.scorer.settings.normalizer_for(corpus.language)
        for row in self.scorer.score_pairs(corpus.pairs, details=True, lexical=False).utterances or ():
            if self.scorer.settings.method == DEFAULT_METHOD:
                texts = [row.rewritten_reference, row.rewritten_prediction]
            else:
                texts = [
                    " ".join(normalizer.cased_words(without_markup(text)[0]))
                    for text in (row.reference, row.prediction)
                ]
            reference, prediction = (
                own_letters.sub(lambda match: from_common(to_common(match[0]), "Devanagari"), text) for text in texts
            )
            yield Pair(prediction, (reference,), LANGUAGES["hi"])

    @cached_property
    def collisions(self) -> tuple[float, list[tuple[str, str, str]]]:
        """The share of distinct words for which another word's usual spelling scores as right, and examples.

        An example is the word, the other word and that spelling.
        """
        self._need_vocabulary()
        examples, compared = [], 0
        for corpus in self._corpora:
            words = sorted(corpus.spellings, key=lambda word: -corpus.spellings[word].total())[:MOST_WORDS_COMPARED]
            usual = {word: corpus.spellings[word].most_common(1)[0][0] for word in words}
            related = defaultdict(list)
            with self.scorer.counter_for(corpus.language) as counter:
                for word, spelling in counter.scoring_as_right(words, sorted(set(usual.values()))):
                    related[spelling].append(word)
            colliding = {
                word: other for other in reversed(words) for word in related.get(usual[other], ()) if word != other
            }
            examples += [(word, colliding[word], usual[colliding[word]]) for word in words if word in colliding]
            compared += len(words)
        return len(examples) / compared, examples

    @cached_property
    def _results(self) -> dict[tuple[str, str], Result]:
        return {cell: self.scorer.score_pairs(pairs, lexical=False) for cell, pairs in self._cells.items()}

    def kendall_tau(self) -> float:
        from scipy.stats import kendalltau  # takes a second to import

        if len(self._cells) < 2:
            raise NotMeasurableError("needs two or more systems or languages")
        results = self._results.values()
        rankings = [result.wer for result in results], [result.sn_wer for result in results]
        if any(len(set(rates)) < 2 for rates in rankings):
            raise NotMeasurableError("all the scores are tied")
        return float(kendalltau(*rankings).statistic)

    def off_script_correlation(self) -> float:
        if len(self._cells) < _FEWEST_POINTS:
            raise NotMeasurableError("needs three or more systems or languages")
        results = self._results.values()
        try:
            return correlation([each.off_script_rate for each in results], [each.wer - each.sn_wer for each in results])
        except StatisticsError:
            raise NotMeasurableError("the rates do not vary") from None

    def largest_narrowing(self) -> float:
        by_language = defaultdict(list)
        for (_, language), result in self._results.items():
            by_language[language].append(result)
        narrowings = [
            share
            for results in by_language.values()
            for one in results
            for other in results
            if (share := narrowing(one, other)) is not None
        ]
        if not narrowings:
            raise NotMeasurableError("needs two systems with different WER in one language")
        return max(narrowings)
