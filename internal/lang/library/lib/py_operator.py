"""Python's operator."""

import builtins
from typing import Any

__all__ = [
    "abs", "add", "and_", "attrgetter", "concat", "contains", "eq", "floordiv", "ge", "getitem", "gt", "invert",
    "is_", "is_not", "itemgetter", "le", "lshift", "lt", "methodcaller", "mod", "mul", "ne", "neg", "not_", "or_",
    "pos", "pow", "rshift", "setitem", "sub", "truediv", "truth", "xor",
]  # fmt: skip

abs = builtins.abs


def lt(a: Any, b: Any, /) -> Any:
    return a < b


def le(a: Any, b: Any, /) -> Any:
    return a <= b


def eq(a: Any, b: Any, /) -> Any:
    return a == b


def ne(a: Any, b: Any, /) -> Any:
    return a != b


def ge(a: Any, b: Any, /) -> Any:
    return a >= b


def gt(a: Any, b: Any, /) -> Any:
    return a > b


def is_(a: Any, b: Any, /) -> Any:
    return a is b


def is_not(a: Any, b: Any, /) -> Any:
    return a is not b


def add(a: Any, b: Any, /) -> Any:
    return a + b


def sub(a: Any, b: Any, /) -> Any:
    return a - b


def mul(a: Any, b: Any, /) -> Any:
    return a * b


def truediv(a: Any, b: Any, /) -> Any:
    return a / b


def floordiv(a: Any, b: Any, /) -> Any:
    return a // b


def mod(a: Any, b: Any, /) -> Any:
    return a % b


def pow(a: Any, b: Any, /) -> Any:
    return a**b


def and_(a: Any, b: Any, /) -> Any:
    return a & b


def or_(a: Any, b: Any, /) -> Any:
    return a | b


def xor(a: Any, b: Any, /) -> Any:
    return a ^ b


def lshift(a: Any, b: Any, /) -> Any:
    return a << b


def rshift(a: Any, b: Any, /) -> Any:
    return a >> b


def contains(a: Any, b: Any, /) -> Any:
    return b in a


def getitem(a: Any, b: Any, /) -> Any:
    return a[b]


def neg(a: Any, /) -> Any:
    return -a


def pos(a: Any, /) -> Any:
    return +a


def invert(a: Any, /) -> Any:
    return ~a


def not_(a: Any, /) -> Any:
    return not a


def truth(a: Any, /) -> Any:
    return bool(a)


concat = add


def setitem(a: Any, b: Any, c: Any, /) -> None:
    a[b] = c


def itemgetter(item: Any, /, *items: Any) -> Any:
    if items:
        return lambda x: tuple([x[key] for key in (item, *items)])
    return lambda x: x[item]


def _follow(x: Any, path: Any) -> Any:
    for name in path.split("."):
        x = getattr(x, name)
    return x


def attrgetter(attr: Any, /, *attrs: Any) -> Any:
    if attrs:
        return lambda x: tuple([_follow(x, path) for path in (attr, *attrs)])
    return lambda x: _follow(x, attr)


def methodcaller(name: Any, /, *args: Any, **named: Any) -> Any:
    return lambda x: getattr(x, name)(*args, **named)
