"""The checks that need several systems or languages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import StatisticsError, correlation

from sn_wer.analysis.comparison import narrowing
from sn_wer.scoring.inputs import Pair
from sn_wer.scoring.result import Result
from sn_wer.validation.experiments import Experiments
from sn_wer.validation.findings import NotMeasurableError

_FEWEST_POINTS = 3


class AcrossSystems:
    """A cell is one system in one language."""

    def __init__(self, experiments: Experiments, cells: Mapping[tuple[str, str], Sequence[Pair]]) -> None:
        self._experiments = experiments
        self._cells = cells

    @cached_property
    def _results(self) -> dict[tuple[str, str], Result]:
        return {cell: self._experiments.scorer.score_pairs(pairs) for cell, pairs in self._cells.items()}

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
