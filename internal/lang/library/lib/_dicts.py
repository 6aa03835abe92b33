"""The dicts of Python's collections."""

from typing import Any

import _core
from _core import _base

__all__ = ["Counter", "OrderedDict", "defaultdict"]


def _is_mapping(x: Any) -> Any:
    return _core.type(_base(x)) in ("dict", "tally", "record")


class _Joining:
    """Gives | a result of the left side's class."""

    def __or__(self: Any, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        joined = self.copy()
        joined.update(other)
        return joined

    def __ror__(self: Any, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        joined = self.copy()
        joined.clear()
        joined.update({**other, **self})
        return joined

    def __ior__(self: Any, other: Any) -> Any:
        self.update(other)
        return self


class defaultdict(_Joining, dict):
    def __init__(self, default_factory: Any = None, /, *args: Any, **named: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        _base(self).update(*args, **named)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        item = self[key] = self.default_factory()
        return item

    def __repr__(self) -> Any:
        return f"{type(self).__name__}({self.default_factory!r}, {_base(self)!r})"

    def copy(self) -> Any:
        return type(self)(self.default_factory, self)


class OrderedDict(_Joining, dict):
    def __eq__(self, other: Any) -> Any:
        return _base(self) == _base(other) and (not isinstance(other, OrderedDict) or list(self) == list(other))

    def __repr__(self) -> Any:
        return f"{type(self).__name__}({repr(_base(self)) if self else ''})"

    def copy(self) -> Any:
        return type(self)(self)

    def popitem(self, last: Any = True) -> Any:
        if not self:
            raise KeyError("dictionary is empty")
        key = list(self)[-1 if last else 0]
        return key, self.pop(key)

    def move_to_end(self, key: Any, last: Any = True) -> None:
        table = _base(self)
        table[key] = table.pop(key)
        if not last:
            for other in list(table)[:-1]:
                table[other] = table.pop(other)


def _positive(counts: Any) -> Any:
    return {key: count for key, count in counts if count > 0}


def _combining(combine: Any) -> Any:
    """Returns an operator of two Counters, and its form that works in place. Both drop what is not positive."""

    def combined(self: Any, other: Any) -> Any:
        keys = list(self) + [key for key in other if key not in self]
        return _positive([(key, combine(self[key], other.get(key, 0))) for key in keys])

    def anew(self: Any, other: Any) -> Any:
        return Counter(combined(self, other)) if isinstance(other, Counter) else NotImplemented

    def in_place(self: Any, other: Any) -> Any:
        counts = combined(self, other)
        self.clear()
        _base(self).update(counts)
        return self

    return anew, in_place


def _comparing(holds: Any, strictly: Any = False) -> Any:
    def compare(self: Any, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        always = all(holds(self[key], other[key]) for counts in (self, other) for key in counts)
        return always and not (strictly and self == other)

    return compare


class Counter(dict):
    def __init__(self, iterable: Any = None, /, **named: Any) -> None:
        self.update(iterable, **named)

    def __missing__(self, key: Any) -> Any:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def __repr__(self) -> Any:
        ranks = all([isinstance(count, (int, float)) for count in self.values()])
        counts = dict(self.most_common() if ranks else self)
        return f"{type(self).__name__}({repr(counts) if counts else ''})"

    def _add(self, source: Any, sign: Any) -> None:
        table = _base(self)
        if _is_mapping(source):
            for key in source:
                table[key] = table.get(key, 0) + sign * source[key]
        elif source is not None:
            for key in source:
                table[key] = table.get(key, 0) + sign

    def update(self, iterable: Any = None, /, **named: Any) -> None:
        for source in (iterable, named):
            if _is_mapping(source) and not self:
                _base(self).update(source)
            else:
                self._add(source, 1)

    def subtract(self, iterable: Any = None, /, **named: Any) -> None:
        self._add(iterable, -1)
        self._add(named, -1)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: Any = None) -> Any:
        if n == 1 and self:
            return [max(self.items(), key=lambda pair: pair[1])]
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Any:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> Any:
        return type(self)(self)

    @classmethod
    def fromkeys(cls, keys: Any, value: Any = None, /) -> Any:
        raise NotImplementedError("Counter.fromkeys() is undefined; use Counter(iterable)")

    def __pos__(self) -> Any:
        return Counter(_positive(self.items()))

    def __neg__(self) -> Any:
        return Counter(_positive([(key, -count) for key, count in self.items()]))

    __add__, __iadd__ = _combining(lambda x, y: x + y)
    __sub__, __isub__ = _combining(lambda x, y: x - y)
    __or__, __ior__ = _combining(lambda x, y: y if x < y else x)
    __and__, __iand__ = _combining(lambda x, y: x if x < y else y)
    __eq__ = _comparing(lambda x, y: x == y)
    __le__ = _comparing(lambda x, y: x <= y)
    __ge__ = _comparing(lambda x, y: x >= y)
    __lt__ = _comparing(lambda x, y: x <= y, strictly=True)
    __gt__ = _comparing(lambda x, y: x >= y, strictly=True)
