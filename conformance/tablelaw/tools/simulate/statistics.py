"""Intervals at 95%, and an exact test for paired games."""

from collections.abc import Sequence
from math import exp, lgamma, log, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

LEVEL = 0.05
_Z = NormalDist().inv_cdf(1 - LEVEL / 2)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(count: int, total: int) -> Estimate:
    """With Wilson's interval, which also holds near none and all."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(count / total, middle - half if count else 0.0, middle + half if count < total else 1.0)


def mean(values: Sequence[int]) -> Estimate | None:
    """With Student's interval, whose quantile is from a series that is too rough below five values."""
    if len(values) < 5:
        return None
    free = len(values) - 1
    quantile = _Z + (_Z**3 + _Z) / (4 * free) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * free**2)
    quantile += (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * free**3)
    middle, half = fmean(values), quantile * stdev(values) / sqrt(len(values))
    return Estimate(middle, max(middle - half, 0.0), middle + half)


def sign_test(more: int, less: int) -> float:
    """The chance that a fair coin splits at least this unevenly. On yes and no, this is McNemar's test."""
    total = more + less
    logs = (
        lgamma(total + 1) - lgamma(k + 1) - lgamma(total - k + 1) - total * log(2)
        for k in range(min(more, less) + 1)
    )
    return min(1.0, 2 * sum(map(exp, logs)))


def holm(chances: Sequence[float]) -> list[float]:
    """Each p-value raised so that the whole family errs no more often than one test would."""
    adjusted, highest = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(chances) - rank) * chances[index]))
    return adjusted
