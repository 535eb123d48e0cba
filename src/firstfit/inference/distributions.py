"""Quantiles and tail areas. They come from scipy.special, which loads in a third of the time of scipy.stats."""

import math

from scipy.special import bdtr, stdtr, stdtrit

LEVEL = 0.05


def critical_value(degrees: float) -> float:
    """Of Student's t, two-sided. Infinite degrees of freedom give the normal distribution."""
    return float(stdtrit(degrees, 1 - LEVEL / 2))


def t_test(difference: float, variance: float, degrees: float) -> float:
    if not variance:
        return float(not difference)
    return float(2 * stdtr(degrees, -abs(difference) / math.sqrt(variance)))


def sign_test(wins: int, losses: int) -> float:
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


def wilson(share: float, rows: float, degrees: float) -> tuple[float, float]:
    """`rows` may be an effective number, which SciPy's own interval does not take."""
    pull = critical_value(degrees) ** 2 / rows
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)
