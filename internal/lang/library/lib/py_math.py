"""Python's math. Every processor gives the same bits, which may differ from CPython's in the last."""

from typing import Any

import _core
from _exact import exact_product, precise_sum

__all__ = [
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "comb", "copysign", "cos", "cosh",
    "degrees", "dist", "e", "erf", "erfc", "exp", "exp2", "expm1", "fabs", "factorial", "floor", "fmod", "frexp",
    "fsum", "gamma", "gcd", "hypot", "inf", "isclose", "isfinite", "isinf", "isnan", "isqrt", "lcm", "ldexp",
    "lgamma", "log", "log1p", "log2", "log10", "modf", "nan", "nextafter", "perm", "pi", "pow", "prod", "radians",
    "remainder", "sin", "sinh", "sqrt", "sumprod", "tan", "tanh", "tau", "trunc", "ulp",
]  # fmt: skip

e, pi, tau, inf, nan = _core.math.e, _core.math.pi, 2 * _core.math.pi, _core.math.inf, float("nan")

sqrt, cbrt, pow, exp, expm1 = _core._sqrt, _core._cbrt, _core._pow, _core._exp, _core._expm1
log2, log10, log1p = _core._log2, _core._log10, _core._log1p
sin, cos, tan, asin, acos, atan = _core._sin, _core._cos, _core._tan, _core._asin, _core._acos, _core._atan
sinh, cosh, tanh, asinh, acosh, atanh = _core._sinh, _core._cosh, _core._tanh, _core._asinh, _core._acosh, _core._atanh
erf, erfc, gamma, lgamma, atan2 = _core._erf, _core._erfc, _core._gamma, _core._lgamma, _core._atan2
fabs, copysign, fmod, remainder = _core._fabs, _core._copysign, _core._fmod, _core._remainder
ldexp, nextafter, isqrt, comb = _core._ldexp, _core._nextafter, _core._isqrt, _core._comb


def _real(x: Any) -> Any:
    if _core.type(_core._base(x)) == "string":
        raise TypeError("must be a real number, not str")
    return float(x)


def floor(x: Any, /) -> Any:
    method = _core._special(_core._class_of(x), "__floor__")
    return _core._floor(_core._base(x)) if method is None else method(x)


def ceil(x: Any, /) -> Any:
    method = _core._special(_core._class_of(x), "__ceil__")
    return _core._ceil(_core._base(x)) if method is None else method(x)


def trunc(x: Any, /) -> Any:
    return int(x) if isinstance(x, int) else int(_real(x))


def log(x: Any, base: Any = None, /) -> Any:
    """With a base it divides two logarithms as Python does, so log(1000, 10) is just under 3."""
    return _core._log(x) if base is None else _core._log(x) / _core._log(base)


def exp2(x: Any, /) -> Any:
    return pow(2.0, x)


def degrees(x: Any, /) -> Any:
    return _real(x) * (180 / pi)


def radians(x: Any, /) -> Any:
    return _real(x) * (pi / 180)


def isfinite(x: Any, /) -> Any:
    return fabs(x) < inf


def isinf(x: Any, /) -> Any:
    return fabs(x) == inf


def isnan(x: Any, /) -> Any:
    return not fabs(x) <= inf


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> Any:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    a, b = _real(a), _real(b)
    if a == b or isinf(a) or isinf(b):
        return a == b
    return fabs(a - b) <= max(rel_tol * max(fabs(a), fabs(b)), abs_tol)


def modf(x: Any, /) -> Any:
    x = _real(x)
    fraction = copysign(0.0, x) if isinf(x) else fmod(x, 1.0)
    return fraction, copysign(x - fraction, x)


def frexp(x: Any, /) -> Any:
    exponent = _core._exponent(x)
    return ldexp(x, -exponent), exponent


def ulp(x: Any, /) -> Any:
    size = fabs(x)
    if not isfinite(size):
        return size
    above = nextafter(size, inf)
    return above - size if above < inf else size - nextafter(size, 0.0)


def factorial(n: Any, /) -> Any:
    return _core._perm(n, n)


def perm(n: Any, k: Any = None, /) -> Any:
    return _core._perm(n, n if k is None else k)


def gcd(*integers: Any) -> Any:
    common = 0
    for n in integers:
        common = _core._gcd(common, n)
    return common


def lcm(*integers: Any) -> Any:
    multiple = 1
    for n in integers:
        common = _core._gcd(multiple, n)
        multiple = abs(multiple // common * n) if common else 0
    return multiple


def prod(iterable: Any, /, *, start: Any = 1) -> Any:
    for item in iterable:
        start = start * item
    return start


def fsum(iterable: Any, /) -> Any:
    return precise_sum(_real(item) for item in iterable)[0]


def sumprod(p: Any, q: Any, /) -> Any:
    pairs = list(zip(p, q, strict=True))
    if all(isinstance(x, int) and isinstance(y, int) for x, y in pairs):
        return sum(x * y for x, y in pairs)
    return fsum(part for x, y in pairs for part in exact_product(_real(x), _real(y)))


def hypot(*coordinates: Any) -> Any:
    if len(coordinates) == 2:
        return _core._hypot(coordinates[0], coordinates[1])
    sizes = [fabs(x) for x in coordinates]
    if inf in sizes:
        return inf
    shift = _core._exponent(max(sizes, default=0.0))
    scaled = [ldexp(x, -shift) for x in sizes]
    high, low = precise_sum(part for x in scaled for part in exact_product(x, x))
    if high == 0:
        return 0.0
    # A step of Newton's method takes in what the sum and its root rounded off.
    root = sqrt(high)
    square, rest = exact_product(root, root)
    return ldexp(root + (high - square - rest + low) / (2 * root), shift)


def dist(p: Any, q: Any, /) -> Any:
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    if len(p) == 2:  # spreading would not compile for points that are kept on the heap
        (px, py), (qx, qy) = p, q
        return hypot(_real(px) - _real(qx), _real(py) - _real(qy))
    return hypot(*[_real(x) - _real(y) for x, y in zip(p, q)])
