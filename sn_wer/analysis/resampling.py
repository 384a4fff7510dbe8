"""Bootstrap intervals and a paired permutation test, over units that are utterances or groups of them.

Units with equal counts are interchangeable, so draws are made over the distinct ones. That keeps time and memory small
for any number of rows, and makes the result independent of their order.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from sn_wer.errors import InputError

CONFIDENCE = 0.95
SIGNIFICANCE = 0.05
POWER = 0.8
FEWEST_UNITS = 5
"""An interval from fewer would miss the truth far more often than it claims."""
MAX_RESAMPLES = 1_000_000
_CELLS_PER_CHUNK = 200_000
_MOST_DRAWN_SINGLY = 2000
_OUTLIERS = 200
_DEVIATIONS = 8  # a sum with random signs is further out less than once in 10**13

Interval = tuple[float, float]
Tallies = NDArray[np.integer]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Resampling:
    """How intervals and tests are drawn."""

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


@cache
def _factors(columns: int) -> NDArray[np.int64]:
    return np.random.default_rng(0).integers(1 << 62, size=columns) * 2 + 1


def _distinct(units: Tallies) -> tuple[Floats, NDArray[np.int64]]:
    """Rows are told apart by a 64-bit hash, which sorts many times quicker than they do."""
    hashes = np.einsum("ij,j->i", units, _factors(units.shape[1]))  # `@` would first copy every row to 64 bits
    _, firsts, frequencies = np.unique(hashes, return_index=True, return_counts=True)
    return units[firsts].astype(np.float64), frequencies


def resampled_rates(units: Tallies, resampling: Resampling) -> Floats:
    """Given columns of errors and words in turn, each pair's rate in every resample."""
    draw = _totals_of_few if len(units) <= _MOST_DRAWN_SINGLY else _totals_of_many
    totals = np.concatenate(list(draw(*_distinct(units), resampling)))
    return np.asarray(totals[:, 0::2] / np.maximum(totals[:, 1::2], 1))


def _totals_of_few(values: Floats, frequencies: Tallies, resampling: Resampling) -> Iterator[Floats]:
    random, units = np.random.default_rng(resampling.seed), values.repeat(frequencies, axis=0)
    count = len(units)
    for size in resampling.chunks(count):
        drawn = random.integers(count, size=(size, count)) + np.arange(size)[:, None] * count
        yield np.bincount(drawn.ravel(), minlength=size * count).reshape(size, count) @ units


def _totals_of_many(values: Floats, frequencies: Tallies, resampling: Resampling) -> Iterator[Floats]:
    """Draw the most unusual units exactly. None of the rest stands out, so the total of their draws is normal."""
    random, count = np.random.default_rng(resampling.seed), frequencies.sum()
    mean, spread = _mean_and_spread(values, frequencies)
    unusual = np.linalg.norm((values - mean) @ np.linalg.pinv(spread, 1e-9), axis=1).argsort(kind="stable")[::-1]
    outliers, rest = np.split(unusual, [min(_OUTLIERS, len(values) - 1)])
    mean, spread = _mean_and_spread(values[rest], frequencies[rest])
    shares = np.append(frequencies[outliers], frequencies[rest].sum()) / count
    for size in resampling.chunks(len(shares)):
        times = random.multinomial(count, shares, size)
        noise = random.standard_normal((size, len(spread))) @ spread * np.sqrt(times[:, -1:])
        yield np.rint(times @ np.vstack((values[outliers], mean)) + noise)


def _mean_and_spread(values: Floats, frequencies: Tallies) -> tuple[Floats, Floats]:
    """The spread is a square root of the covariance."""
    shares = frequencies / frequencies.sum()
    mean = shares @ values
    return mean, np.asarray(np.linalg.qr((values - mean) * np.sqrt(shares)[:, None], mode="r"))


def interval(resampled: Floats, units: int) -> Interval | None:
    """Hesterberg's expanded percentile interval: the plain one is too narrow for a few speakers."""
    if units < FEWEST_UNITS:
        return None
    from scipy.special import stdtrit  # takes a while

    tail = NormalDist().cdf(-math.sqrt(units / (units - 1)) * stdtrit(units - 1, (1 + CONFIDENCE) / 2))
    low, high = np.quantile(resampled, [tail, 1 - tail])
    return float(low), float(high)


class PairedTest:
    """How often swapping two systems' (errors, words) on random units gives as large a gap in rate."""

    def __init__(self, one: Tallies, other: Tallies, resampling: Resampling) -> None:
        self._totals = [np.einsum("ij->j", side, dtype=np.int64) for side in (one, other)]  # quicker than sum
        self._swaps, self._frequencies = _distinct(other - one)
        self._resampling = resampling
        self.gap = float(self._gaps(np.zeros((1, 2)))[0])
        """The other's rate less the one's."""

    def _gaps(self, moved: Floats) -> Floats:
        one, other = self._totals[0] + moved, self._totals[1] - moved
        return np.asarray(other[:, 0] / np.maximum(other[:, 1], 1) - one[:, 0] / np.maximum(one[:, 1], 1))

    def p_value(self, gap: float | None = None) -> float:
        """Of the gap that was seen, or of a given size of gap."""
        least = (abs(self.gap) if gap is None else gap) - 1e-12
        if (exact := self._exact_p_value(least)) is not None:
            return max(exact, 1 / (self._resampling.resamples + 1))
        random, as_large = np.random.default_rng(self._resampling.seed), 0
        for size in self._resampling.chunks(len(self._swaps)):
            moved = random.binomial(self._frequencies, 0.5, (size, len(self._swaps))) @ self._swaps
            as_large += int((abs(self._gaps(moved)) >= least).sum())
        return (as_large + 1) / (self._resampling.resamples + 1)

    def _exact_p_value(self, least: float) -> float | None:
        """Where swaps move only errors, the gap is a sum of whole numbers with random signs.

        A Fourier transform gives its distribution much sooner than draws do, which matters with thousands of pairs.
        None if swaps move words too, or if draws would be quicker.
        """
        errors, words = self._swaps.T
        reach = math.ceil(_DEVIATIONS * math.sqrt(self._frequencies @ errors**2)) + 1
        if words.any() or reach > self._resampling.resamples:
            return None
        sizes, places = np.unique(abs(errors), return_inverse=True)
        half = 1 << reach.bit_length()
        waves = np.cos(np.outer(np.linspace(0, np.pi, half + 1), sizes))
        times = np.bincount(places, self._frequencies)
        product = np.exp(np.log(abs(waves)) @ times) * (1 - (waves < 0) @ times % 2 * 2)  # powers are slow
        chances, sums = np.fft.irfft(product), half - abs(np.arange(2 * half) - half)
        return round(float(chances[sums / max(self._totals[0][1], 1) >= least].sum()), 12)

    def fine_p_value(self, gap: float) -> float:
        """Hoeffding's bound goes on below the least p that the draws can show, as a correction for many pairs needs."""
        if gap <= 0:
            return 1.0
        scores, size = self._scores()
        squares = self._frequencies @ scores**2
        bound = 2 * math.exp(-((gap * size) ** 2) / (2 * squares)) if squares else 1.0
        return bound if bound < 1 / (self._resampling.resamples + 1) else self.p_value(gap)

    def growth_needed(self, gap: float, level: float) -> float:
        """How many times as many such units would show this gap at this level, as often as POWER says."""
        scores, size = self._scores()
        lead, squares = gap * size, self._frequencies @ scores**2
        # A unit that adds much to the lead also adds to what chance could give, which steadies the outcome.
        effects = np.sign(self.gap) * scores - lead * scores**2 / (2 * squares)
        spread = math.sqrt(self._frequencies @ (effects - np.average(effects, weights=self._frequencies)) ** 2)
        is_drawn = level > 1 / (self._resampling.resamples + 1)
        bar = NormalDist().inv_cdf(1 - level / 2) if is_drawn else math.sqrt(2 * math.log(2 / level))
        noise = bar * math.sqrt(squares) + NormalDist().inv_cdf(POWER) * spread
        # Solves lead * times = noise * sqrt(times) + 1, where the 1 allows for errors being whole.
        return float((noise + math.sqrt(noise**2 + 4 * lead)) / (2 * lead)) ** 2

    def _scores(self) -> tuple[Floats, float]:
        """What each distinct unit adds to the gap, in errors, and the words that those are divided by."""
        errors, words = (self._totals[0] + self._totals[1]).tolist()
        return np.asarray(self._swaps @ [1, -errors / max(words, 1)]), max(words / 2, 1)


def are_too_few(units: int, tests: int = 1) -> bool:
    """Whether a lead on every one of the units could still be chance."""
    return 2.0 ** (1 - units) * tests >= SIGNIFICANCE


def holm(p_values: Sequence[float], tests: int | None = None) -> list[float]:
    """Correct p-values for how many there are, or for more `tests`, of which the others count as failed."""
    corrected, so_far = [1.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[index] = so_far = min(max(so_far, ((tests or len(p_values)) - place) * p_values[index]), 1.0)
    return corrected
