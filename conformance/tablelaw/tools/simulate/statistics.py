"""95% confidence intervals and significance tests."""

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
    """Estimate a proportion with the Wilson score interval, which stays valid near 0 and 1."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(count / total, middle - half if count else 0.0, middle + half if count < total else 1.0)


def share_change(more: int, less: int, total: int) -> Estimate:
    """Estimate a paired change in a proportion with the Bonett-Price interval, which never has zero width."""
    up, down = (more + 1) / (total + 2), (less + 1) / (total + 2)
    half = _Z * sqrt((up + down - (up - down) ** 2) / (total + 2))
    return Estimate((more - less) / total, max(up - down - half, -1.0), min(up - down + half, 1.0))


def mean(values: Sequence[int]) -> Estimate | None:
    """Estimate the mean of some counts. The interval is clipped at zero, since no count is negative."""
    estimate = student(values)
    return estimate and estimate._replace(low=max(estimate.low, 0.0))


def student(values: Sequence[int]) -> Estimate | None:
    """Estimate a mean with Student's t interval. Below five values `_quantile` is too rough: return None."""
    if len(values) < 5:
        return None
    middle, half = fmean(values), _quantile(_Z, len(values) - 1) * stdev(values) / sqrt(len(values))
    return Estimate(middle, middle - half, middle + half)


def student_test(values: Sequence[int]) -> float:
    """Return the two-sided t-test p-value, which is below LEVEL exactly when `student` excludes zero."""
    if len(values) < 5 or not any(values):
        return 1.0
    far = abs(fmean(values)) * sqrt(len(values)) / stdev(values) if stdev(values) else inf
    z = bisect(range(10_000), far, key=lambda thousandths: _quantile(thousandths / 1000, len(values) - 1))
    return min(1.0, 2 * NormalDist().cdf(-z / 1000))


def _quantile(z: float, free: int) -> float:
    """Approximate Student's t quantile from the normal quantile `z`, for `free` degrees of freedom."""
    terms = z**3 + z, (5 * z**5 + 16 * z**3 + 3 * z) / 24, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 96
    return z + sum(term / (4 * free**power) for power, term in enumerate(terms, 1))


def sign_test(more: int, less: int) -> float:
    """Return the p-value of the two-sided sign test. On paired yes/no data, this is McNemar's exact test."""
    return binomial_test(more, more + less, 0.5)


def binomial_test(count: int, total: int, chance: float) -> float:
    """Return the two-sided p-value of the exact binomial test: twice the tail on the side of `count`."""
    if count > total * chance:
        count, chance = total - count, 1 - chance
    ways = (lgamma(total + 1) - lgamma(k + 1) - lgamma(total - k + 1) for k in range(count + 1))
    logs = (way + k * log(chance) + (total - k) * log(1 - chance) for k, way in enumerate(ways))
    return min(1.0, 2 * sum(map(exp, logs)))


def holm(chances: Sequence[float]) -> list[float]:
    """Apply Holm's correction to p-values.
    A false positive in any of the tests is then no more likely than it is in one uncorrected test."""
    adjusted, highest = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(chances) - rank) * chances[index]))
    return adjusted
