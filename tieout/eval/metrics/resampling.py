"""Bootstrap intervals and paired randomisation tests. Questions of one pack are drawn together."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

RESAMPLES = 10_000
_MOST_ENUMERATED = 16
_TOLERANCE = 1e-12


class Estimate(NamedTuple):
    """A figure, its 95% interval, and how many questions it is of."""

    mean: float
    low: float
    high: float
    n: int

    def __format__(self, sign: str) -> str:
        return f"{self.mean:{sign}.3f} [{self.low:{sign}.3f}, {self.high:{sign}.3f}]"

    def __str__(self) -> str:
        return format(self)


class Resampler:
    """`packs` has each question's. A score that does not apply to a question is NaN."""

    def __init__(self, packs: Sequence[Hashable], seed: int = 0) -> None:
        numbers = {pack: number for number, pack in enumerate(dict.fromkeys(packs))}
        # One pack alone would always be drawn whole, and give no interval.
        own = [numbers[pack] for pack in packs] if len(numbers) > 1 else range(len(packs))
        self._pack_of = np.array(own, np.intp)
        self._packs, self._seed = len(set(own)), seed

    @property
    def weights(self) -> Floats:
        """How often each resample draws each question."""
        return self._draws[:, self._pack_of]

    def estimates(self, scores: ArrayLike) -> list[Estimate]:
        """One for each column, which must have a score."""
        table = np.asarray(scores, float)
        applies = ~np.isnan(table)
        sums, counts = self._by_pack(np.nan_to_num(table)), self._by_pack(applies)
        with np.errstate(invalid="ignore"):
            means = (sums.T @ self._draws.T) / (counts.T @ self._draws.T)
        return [
            Estimate(float(total / count), *interval(drawn), int(count))
            for total, count, drawn in zip(sums.sum(0), counts.sum(0), means, strict=True)
        ]

    def estimate(self, scores: ArrayLike) -> Estimate:
        return self.estimates(np.asarray(scores, float)[:, None])[0]

    def p_value(self, differences: ArrayLike) -> float:
        """Two-sided: how often flipping signs gives a mean as far from 0."""
        sums = self._by_pack(np.nan_to_num(np.asarray(differences, float))[:, None])[:, 0]
        observed = abs(sums.sum()) - _TOLERANCE
        if np.count_nonzero(sums) > _MOST_ENUMERATED:
            return float(((np.abs(self._signs @ sums) >= observed).sum() + 1) / (RESAMPLES + 1))
        totals = np.zeros(1)
        for difference in sums[sums != 0]:
            totals = np.concatenate([totals + difference, totals - difference])
        return float((np.abs(totals) >= observed).mean())

    def _by_pack(self, table: ArrayLike) -> Floats:
        sums = np.zeros((self._packs, np.shape(table)[1]))
        np.add.at(sums, self._pack_of, table)
        return sums

    @cached_property
    def _draws(self) -> Floats:
        drawn = np.random.default_rng(self._seed).integers(0, self._packs, (RESAMPLES, self._packs))
        drawn += self._packs * np.arange(RESAMPLES)[:, None]
        return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)

    @cached_property
    def _signs(self) -> Floats:
        return 2.0 * np.random.default_rng(self._seed).integers(0, 2, (RESAMPLES, self._packs)) - 1


def interval(drawn: Floats) -> tuple[float, float]:
    """The middle 95% of the resamples in which a figure is defined."""
    defined = np.sort(drawn[~np.isnan(drawn)])
    tail = int(0.025 * len(defined))
    return float(defined[tail]), float(defined[-1 - tail])


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them stays at the level."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - place) * p_values[index]))
        adjusted[index] = highest
    return adjusted
