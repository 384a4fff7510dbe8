"""Bootstrap intervals and a paired permutation test, over units that are utterances or groups of them.

Units with equal counts are interchangeable, so draws are made over the distinct ones. That is exact, keeps time and
memory small for any number of rows, and makes the result independent of their order.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, stdtrit

from sn_wer.errors import InputError

CONFIDENCE = 0.95
MAX_RESAMPLES = 1_000_000
_CELLS_PER_CHUNK = 1_000_000

Interval = tuple[float, float]


@dataclass(frozen=True)
class Resampling:
    by: str | None = None
    """A column whose groups are drawn whole, such as the speaker. None draws utterances."""
    resamples: int = 5000
    seed: int = 0

    def __post_init__(self) -> None:
        if not 100 <= self.resamples <= MAX_RESAMPLES or self.seed < 0:
            raise InputError(f"Give from 100 to {MAX_RESAMPLES:,} resamples, and a seed of 0 or more.")

    def chunks(self, width: int) -> Iterator[int]:
        size = max(_CELLS_PER_CHUNK // width, 1)
        return (min(size, self.resamples - start) for start in range(0, self.resamples, size))


def resampled_rates(units: NDArray[np.integer], resampling: Resampling) -> NDArray[np.float64]:
    """Given columns of errors and words in turn, each pair's rate in every resample."""
    distinct, frequencies = np.unique(units, axis=0, return_counts=True)
    random = np.random.default_rng(resampling.seed)
    values = distinct.astype(np.float64)
    totals = np.concatenate(
        [
            random.multinomial(len(units), frequencies / len(units), size) @ values
            for size in resampling.chunks(len(values))
        ]
    )
    return np.asarray(totals[:, 0::2] / np.maximum(totals[:, 1::2], 1))


def interval(resampled: NDArray[np.float64], units: int) -> Interval | None:
    """Hesterberg's expanded percentile interval: the plain one is too narrow for a few speakers."""
    if units < 2:
        return None
    tail = ndtr(np.sqrt(units / (units - 1)) * stdtrit(units - 1, (1 - CONFIDENCE) / 2))
    low, high = np.quantile(resampled, [tail, 1 - tail])
    return float(low), float(high)


def paired_p_value(one: NDArray[np.integer], other: NDArray[np.integer], resampling: Resampling) -> float:
    """How often swapping the two systems' (errors, words) on random units gives as large a difference in rate."""
    one_total, other_total = one.sum(axis=0, dtype=np.int64), other.sum(axis=0, dtype=np.int64)
    distinct, frequencies = np.unique(other - one, axis=0, return_counts=True)

    def difference(moved: NDArray[np.int64]) -> NDArray[np.float64]:
        first, second = one_total + moved, other_total - moved
        return np.asarray(abs(first[:, 0] / np.maximum(first[:, 1], 1) - second[:, 0] / np.maximum(second[:, 1], 1)))

    observed = difference(np.zeros((1, 2), np.int64))[0]
    random = np.random.default_rng(resampling.seed)
    as_large = sum(
        int((difference(random.binomial(frequencies, 0.5, (size, len(distinct))) @ distinct) >= observed - 1e-12).sum())
        for size in resampling.chunks(len(distinct))
    )
    return (as_large + 1) / (resampling.resamples + 1)
