"""The common parts of Python's statistics. Python works in fractions, so the last bit may differ."""

import collections
import math
from typing import Any

from _exact import exact_product, precise_quotient, precise_sum

__all__ = [
    "StatisticsError", "fmean", "geometric_mean", "harmonic_mean", "mean", "median", "median_high", "median_low",
    "mode", "multimode", "pstdev", "pvariance", "quantiles", "stdev", "variance",
]  # fmt: skip


class StatisticsError(ValueError):
    pass


def _at_least(fewest: Any, data: Any) -> Any:
    items = list(data)
    if len(items) < fewest:
        raise StatisticsError(f"this needs at least {fewest} data point{'s' if fewest > 1 else ''}")
    return items


def _all_whole(items: Any) -> Any:
    return all([isinstance(item, int) for item in items])


def _ratio(above: Any, below: Any) -> Any:
    """Divides two ints, and gives an int if that is exact."""
    return above // below if above % below == 0 else above / below


def _precise_share(items: Any, divisor: Any) -> Any:
    """Returns sum(items) / divisor, rounded, and the rest."""
    high, low = precise_sum([item + 0.0 for item in items])
    return precise_quotient(high, low, divisor)


def mean(data: Any) -> Any:
    items = _at_least(1, data)
    return _ratio(sum(items), len(items)) if _all_whole(items) else _precise_share(items, len(items))[0]


def fmean(data: Any, weights: Any = None) -> Any:
    items = _at_least(1, data)
    if weights is None:
        return math.fsum(items) / len(items)
    shares = list(weights)
    if len(shares) != len(items) or math.fsum(shares) == 0:
        raise StatisticsError("there must be a weight for each data point, and their sum must not be zero")
    return math.sumprod(items, shares) / math.fsum(shares)


def geometric_mean(data: Any) -> Any:
    items = _at_least(1, data)
    if min(items) <= 0:
        raise StatisticsError("geometric mean requires positive numbers")
    return math.exp(fmean([math.log(item) for item in items]))


def harmonic_mean(data: Any) -> Any:
    items = _at_least(1, data)
    if min(items) < 0:
        raise StatisticsError("harmonic mean does not support negative values")
    if len(items) == 1:
        return items[0]
    return 0 if min(items) == 0 else len(items) / math.fsum([1 / item for item in items])


def median_low(data: Any) -> Any:
    items = sorted(_at_least(1, data))
    return items[(len(items) - 1) // 2]


def median_high(data: Any) -> Any:
    items = sorted(_at_least(1, data))
    return items[len(items) // 2]


def median(data: Any) -> Any:
    items = sorted(_at_least(1, data))
    middle = len(items) // 2
    return items[middle] if len(items) % 2 == 1 else (items[middle - 1] + items[middle]) / 2


def mode(data: Any) -> Any:
    return collections.Counter(_at_least(1, data)).most_common(1)[0][0]


def multimode(data: Any) -> Any:
    counts = collections.Counter(list(data))
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


def _spread(data: Any, lost_degrees: Any, centre: Any) -> Any:
    """Returns a variance, rounded, and the rest."""
    items = _at_least(1 + lost_degrees, data)
    count = len(items)
    if centre is not None:
        squares = [(item - centre) ** 2 for item in items]
        if _all_whole(squares):
            return _whole_spread(sum(squares), count - lost_degrees)
        return _precise_share(squares, count - lost_degrees)
    if _all_whole(items):
        above = count * sum([item * item for item in items]) - sum(items) ** 2
        return _whole_spread(above, count * (count - lost_degrees))
    middle, rest = _precise_share(items, len(items))
    gaps = [precise_sum((item + 0.0, -middle, -rest)) for item in items]
    parts = [part for high, low in gaps for part in (*exact_product(high, high), 2 * high * low)]
    return _precise_share(parts, count - lost_degrees)


def _whole_spread(above: Any, below: Any) -> Any:
    return _ratio(above, below), precise_quotient(float(above), 0.0, below)[1]


def _root(high: Any, low: Any) -> Any:
    root = math.sqrt(high)
    square, rest = exact_product(root, root)
    return root + (high - square - rest + low) / (2 * root) if 0 < root < math.inf else root


def variance(data: Any, xbar: Any = None) -> Any:
    return _spread(data, 1, xbar)[0]


def pvariance(data: Any, mu: Any = None) -> Any:
    return _spread(data, 0, mu)[0]


def stdev(data: Any, xbar: Any = None) -> Any:
    return _root(*_spread(data, 1, xbar))


def pstdev(data: Any, mu: Any = None) -> Any:
    return _root(*_spread(data, 0, mu))


def quantiles(data: Any, *, n: Any = 4, method: Any = "exclusive") -> Any:
    """Gives types 6 (exclusive) and 7 (inclusive) of Hyndman and Fan (1996)."""
    if n < 1:
        raise StatisticsError("n must be at least 1")
    items = sorted(_at_least(2, data))
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"unknown method: {method!r}")

    def cut(k: Any) -> Any:
        # Its position among the items, counted from 0 in steps of 1/n.
        position = k * (len(items) - 1) if method == "inclusive" else k * (len(items) + 1) - n
        below = max(0, min(position // n, len(items) - 2))
        beyond = position - below * n
        return (items[below] * (n - beyond) + items[below + 1] * beyond) / n

    return [cut(k) for k in range(1, n)]
