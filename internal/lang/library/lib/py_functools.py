"""Python's functools."""

from typing import Any

import _core

__all__ = ["cache", "cached_property", "cmp_to_key", "lru_cache", "partial", "reduce", "total_ordering", "wraps"]

_ABSENT = object()


def reduce(function: Any, iterable: Any, initial: Any = _ABSENT, /) -> Any:
    result: Any
    first = initial is _ABSENT
    if not first:
        result = initial
    for item in iterable:
        result = item if first else function(result, item)
        first = False
    if first:
        raise TypeError("reduce() of empty iterable with no initial value")
    return result


class partial:
    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **{**self.keywords, **keywords})


class _Wrapper:
    """A function under another's name. Unlike a plain one, it can be given attributes."""

    def __init__(self, function: Any, wrapped: Any) -> None:
        self._function = function
        self.__wrapped__ = wrapped
        self.__name__ = getattr(wrapped, "__name__", "wrapper")

    def __call__(self, /, *args: Any, **named: Any) -> Any:
        return self._function(*args, **named)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else _core._bind(self._function, instance)


def wraps(wrapped: Any) -> Any:
    return lambda function: _Wrapper(function, wrapped)


def lru_cache(maxsize: Any = 128, typed: Any = False) -> Any:
    raise NotImplementedError("a cache would carry results from one trial to the next; remove this decorator")


cache = lru_cache


class cached_property:
    def __init__(self, func: Any) -> None:
        self.func = func

    def __set_name__(self, owner: Any, name: Any) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        value = self.func(instance)
        _core._set_field(instance, self.attrname, value)
        return value


class _Key:
    def __init__(self, compare: Any, obj: Any) -> None:
        self.compare, self.obj = compare, obj

    def __lt__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) < 0

    def __le__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) <= 0

    def __gt__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) > 0

    def __ge__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) >= 0

    def __eq__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) == 0


def cmp_to_key(mycmp: Any) -> Any:
    return lambda obj: _Key(mycmp, obj)


# For each comparison: whether it holds when the left side is less, and when the sides are equal.
_ORDERINGS = {"__lt__": (True, False), "__le__": (True, True), "__gt__": (False, False), "__ge__": (False, True)}


def _derived(known: Any, wanted: Any) -> Any:
    same_way = _ORDERINGS[known][0] == _ORDERINGS[wanted][0]
    on_tie = _ORDERINGS[wanted][1]
    # Turning a comparison round also turns what it says of a tie.
    tie_needs_test = (_ORDERINGS[known][1] == same_way) != on_tie

    def compare(self: Any, other: Any) -> Any:
        holds = getattr(self, known)(other)
        if holds is NotImplemented:
            return holds
        if not same_way:
            holds = not holds
        if not tie_needs_test:
            return holds
        return (holds or self == other) if on_tie else (holds and self != other)

    return compare


def total_ordering(cls: Any) -> Any:
    defined = [name for name in _ORDERINGS if _core._special(cls, name) is not None]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in _ORDERINGS:
        if name not in defined:
            setattr(cls, name, _derived(defined[0], name))
    return cls
