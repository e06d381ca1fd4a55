"""Student's t distribution, which is all that SciPy would be needed for."""

from __future__ import annotations

from functools import lru_cache
from math import erfc, exp, lgamma, log, log1p, sqrt

# Past this, it is the normal distribution to five figures, and `lgamma` starts to lose them.
_AS_GOOD_AS_NORMAL = 1e6


def two_tails(t: float, freedom: float) -> float:
    """The chance of a value at least this far from 0."""
    if freedom > _AS_GOOD_AS_NORMAL or abs(t) < 1e-7:
        return erfc(abs(t) / sqrt(2))
    return _incomplete_beta(freedom / (freedom + t * t), t * t / (freedom + t * t), freedom / 2, 0.5)


@lru_cache(maxsize=256)
def critical(alpha: float, freedom: float) -> float:
    """The t whose two tails hold `alpha`."""
    low, high = 0.0, 4.0
    while two_tails(high, freedom) > alpha:
        low, high = high, 2 * high
    for _ in range(32):
        middle = (low + high) / 2
        low, high = (middle, high) if two_tails(middle, freedom) > alpha else (low, middle)
    return high


def _incomplete_beta(x: float, rest: float, a: float, b: float) -> float:
    """The regularised function, by its continued fraction. `rest` is 1 - x, without the rounding."""
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(rest, x, b, a)
    log_x = log(x) if x < 0.5 else log1p(-rest)
    scale = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log_x + b * log(rest)) / a
    above, below = 1.0, 1 / (1 - (a + b) * x / (a + 1))
    fraction = below
    for m in range(1, 1000):
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            above, below = (1 + term / above) or 1e-300, 1 / ((1 + term * below) or 1e-300)
            fraction *= above * below
        if abs(above * below - 1) < 1e-13:
            break
    return scale * fraction
