"""The types of numbers, and the functions of them."""

from typing import Any

import _core
from _core import _base, _class_of, _special
from _operators import property
from builtins_objects import _ABSENT, _kind, _made, _type_name


def _index(x: Any) -> Any:
    """Returns x as a plain int, if it can stand for one."""
    if _kind(_base(x)) in ("int", "bool"):
        return _core._int(_base(x))
    method = _special(_class_of(x), "__index__")
    if method is None:
        raise TypeError(f"'{_type_name(x)}' object cannot be interpreted as an integer")
    return method(x)


def _converted(x: Any, name: Any, convert: Any) -> Any:
    cls = _class_of(x)
    if _special(cls, name) is not None:
        return _special(cls, name)(x)
    if _special(cls, "__index__") is not None:
        return convert(_index(x))
    return convert(_base(x))


class int:
    def __new__(cls, x: Any = 0, /, base: Any = _ABSENT) -> Any:
        if _class_of(x) is None and base is _ABSENT and cls is int:
            return _core._int(x)
        if base is _ABSENT:
            return _made(cls, int, _converted(x, "__int__", _core._int))
        return _made(cls, int, _core._parse_int(x, base))

    def bit_length(self) -> Any:
        return _core._bit_length(self)

    def bit_count(self) -> Any:
        return _core._format(self, "b").count("1")

    def is_integer(self) -> Any:
        return True

    def as_integer_ratio(self) -> Any:
        return _core._int(self), 1

    @property
    def real(self) -> Any:
        return _core._int(self)

    numerator = real
    denominator = 1
    imag = 0


class bool(int):
    def __new__(cls, x: Any = False, /) -> Any:
        return _core._truth(x)


class float:
    def __new__(cls, x: Any = 0.0, /) -> Any:
        if _class_of(x) is None and cls is float:
            return _core._float(x)
        return _made(cls, float, _converted(x, "__float__", _core._float))

    def is_integer(self: Any) -> Any:
        return _core._fabs(self) < _core.math.inf and self == _core._floor(self)

    def as_integer_ratio(self: Any) -> Any:
        shift = _core._larger(0, 53 - _core._exponent(self))
        above, below = _core._int(_core._ldexp(self, shift)), 2**shift
        common = _core._gcd(above, below)
        return above // common, below // common

    @property
    def real(self) -> Any:
        return self

    imag = 0.0


def abs(x: Any, /) -> Any:
    method = _special(_class_of(x), "__abs__")
    return _core.abs(x) if method is None else method(x)


def round(number: Any, ndigits: Any = None) -> Any:
    method = _special(_class_of(number), "__round__")
    if method is not None:
        return method(number) if ndigits is None else method(number, ndigits)
    x = _base(number)
    if ndigits is None:
        return _core._round(x)
    places = _index(ndigits)
    if _kind(x) == "float":
        return _core.round(x, places) if _core._fabs(x) < _core.math.inf else x
    x = _index(x)
    if places >= 0:
        return x
    unit = 10**-places
    units, twice_rest = x // unit, x % unit * 2
    return (units + (twice_rest > unit or (twice_rest == unit and units % 2 == 1))) * unit


def divmod(x: Any, y: Any, /) -> Any:
    method = _special(_class_of(x), "__divmod__")
    return (x // y, x % y) if method is None else method(x, y)


def pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return base**exp if mod is None else _core._modular_power(base, exp, mod)


def bin(n: Any, /) -> Any:
    return _core._format(_index(n), "#b")


def oct(n: Any, /) -> Any:
    return _core._format(_index(n), "#o")


def hex(n: Any, /) -> Any:
    return _core._format(_index(n), "#x")


def sum(iterable: Any, /, start: Any = 0) -> Any:
    """Floats are added as in Python 3.12, which keeps what each addition rounds off and adds that last."""
    if _kind(start) == "string":
        raise TypeError("sum() can't sum strings; use ''.join(items)")
    total, lost = start, 0.0
    for item in iterable:
        following = total + item
        if _kind(item) == "float" and _kind(total) == "float":
            from_item = following - total
            lost += (total - (following - from_item)) + (item - from_item)
        total = following
    if _kind(total) == "float" and _core._fabs(lost) < _core.math.inf:
        return total + lost if lost else total
    return total


def _larger(x: Any, y: Any) -> Any:
    if _core._is_number(x) and _core._is_number(y):
        return _core._larger(x, y)
    return y if y > x else x


def _smaller(x: Any, y: Any) -> Any:
    if _core._is_number(x) and _core._is_number(y):
        return _core._smaller(x, y)
    return y if y < x else x


def _extreme(largest: Any, args: Any, key: Any, default: Any) -> Any:
    name = "max" if largest else "min"
    if not args or (_core.len(args) > 1 and default is not _ABSENT):
        raise TypeError(f"{name}() takes an iterable and perhaps a default, or else several values")
    # Giving these a first value of another type would cost the compiler what it knows of them.
    best: Any
    best_score: Any
    first = True
    for item in args[0] if _core.len(args) == 1 else args:
        if key is None:
            best = item if first else _larger(best, item) if largest else _smaller(best, item)  # noqa: F821
        else:
            score = key(item)
            if first or (score > best_score if largest else score < best_score):  # noqa: F821
                best, best_score = item, score
        first = False
    if not first:
        return best
    if default is _ABSENT:
        raise ValueError(f"{name}() iterable argument is empty")
    return default


def max(*args: Any, key: Any = None, default: Any = _ABSENT) -> Any:
    if _core.len(args) == 2 and key is None and default is _ABSENT:
        return _larger(args[0], args[1])
    return _extreme(True, args, key, default)


def min(*args: Any, key: Any = None, default: Any = _ABSENT) -> Any:
    if _core.len(args) == 2 and key is None and default is _ABSENT:
        return _smaller(args[0], args[1])
    return _extreme(False, args, key, default)
