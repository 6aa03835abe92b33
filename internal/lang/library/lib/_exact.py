"""Sums and products of floats that keep what rounding would lose (Dekker, 1971)."""

from typing import Any

import _core

__all__ = ["exact_product", "precise_quotient", "precise_sum"]


def _exact_sum(x: Any, y: Any) -> Any:
    total = x + y
    from_y = total - x
    return total, (x - (total - from_y)) + (y - from_y)


def _halves(x: Any) -> Any:
    spread = x * 134217729.0  # 2 ** 27 + 1
    high = spread - (spread - x)
    return high, x - high


def exact_product(x: Any, y: Any) -> Any:
    """Returns the rounded product, and the rest."""
    product = x * y
    if not _core._fabs(x) + _core._fabs(y) + _core._fabs(product) < 1e300:
        return product, 0.0
    x1, x2 = _halves(x)
    y1, y2 = _halves(y)
    return product, x1 * y1 - product + x1 * y2 + x2 * y1 + x2 * y2


def precise_sum(floats: Any) -> Any:
    """Returns the rounded sum, and the rest. It works in three times the precision of a float."""
    high = middle = low = 0.0
    for x in floats:
        high, lost = _exact_sum(high, x)
        middle, lost = _exact_sum(middle, lost)
        low += lost
    if not _core._fabs(high) < _core.math.inf:
        return high, 0.0
    high, middle = _exact_sum(high, middle)
    return _exact_sum(high, middle + low)


def precise_quotient(high: Any, low: Any, divisor: Any) -> Any:
    """Returns (high + low) / divisor, rounded, and the rest."""
    quotient = high / divisor
    if not _core._fabs(quotient) < _core.math.inf:
        return quotient, 0.0
    product, rest = exact_product(quotient, float(divisor))
    return _exact_sum(quotient, (high - product - rest + low) / divisor)
