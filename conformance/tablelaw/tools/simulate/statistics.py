"""Intervals at 95%, and exact tests."""

from bisect import bisect
from collections.abc import Sequence
from math import exp, inf, lgamma, log, sqrt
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


def share_change(more: int, less: int, total: int) -> Estimate:
    """Between paired games, with Bonett and Price's interval, which has a width even if no pair differs."""
    up, down = (more + 1) / (total + 2), (less + 1) / (total + 2)
    half = _Z * sqrt((up + down - (up - down) ** 2) / (total + 2))
    return Estimate((more - less) / total, max(up - down - half, -1.0), min(up - down + half, 1.0))


def mean(values: Sequence[int]) -> Estimate | None:
    """Of counts, which are never below zero."""
    estimate = student(values)
    return estimate and estimate._replace(low=max(estimate.low, 0.0))


def student(values: Sequence[int]) -> Estimate | None:
    """A mean with Student's interval, whose quantile is from a series that is too rough below five values."""
    if len(values) < 5:
        return None
    middle, half = fmean(values), _quantile(_Z, len(values) - 1) * stdev(values) / sqrt(len(values))
    return Estimate(middle, middle - half, middle + half)


def student_test(values: Sequence[int]) -> float:
    """The chance of a mean this far from zero. It is below LEVEL just when `student` leaves zero out."""
    if len(values) < 5 or not any(values):
        return 1.0
    far = abs(fmean(values)) * sqrt(len(values)) / stdev(values) if stdev(values) else inf
    z = bisect(range(10_000), far, key=lambda thousandths: _quantile(thousandths / 1000, len(values) - 1))
    return min(1.0, 2 * NormalDist().cdf(-z / 1000))


def _quantile(z: float, free: int) -> float:
    """Student's, from the normal one."""
    terms = z**3 + z, (5 * z**5 + 16 * z**3 + 3 * z) / 24, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 96
    return z + sum(term / (4 * free**power) for power, term in enumerate(terms, 1))


def sign_test(more: int, less: int) -> float:
    """The chance that a fair coin splits at least this unevenly. On yes and no, this is McNemar's test."""
    return binomial_test(more, more + less, 0.5)


def binomial_test(count: int, total: int, chance: float) -> float:
    """Twice the chance of a count this far out on its side of what is expected."""
    if count > total * chance:
        count, chance = total - count, 1 - chance
    ways = (lgamma(total + 1) - lgamma(k + 1) - lgamma(total - k + 1) for k in range(count + 1))
    logs = (way + k * log(chance) + (total - k) * log(1 - chance) for k, way in enumerate(ways))
    return min(1.0, 2 * sum(map(exp, logs)))


def holm(chances: Sequence[float]) -> list[float]:
    """Each p-value raised so that the whole family errs no more often than one test would."""
    adjusted, highest = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(chances) - rank) * chances[index]))
    return adjusted
