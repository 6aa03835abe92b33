"""Python's deque, as an instance on a list."""

from typing import Any

import _core
from _core import _base

__all__ = ["deque"]


def _comparing(holds: Any) -> Any:
    return lambda self, other: holds(_base(self), _base(other)) if isinstance(other, deque) else NotImplemented


def _unchanged(items: Any, size: Any) -> Any:
    if _core.len(items) != size:
        raise RuntimeError("deque mutated during iteration")
    return True


class deque:
    def __new__(cls, *args: Any, **named: Any) -> Any:
        return _core._instance(cls, [])

    def __init__(self, iterable: Any = (), maxlen: Any = None) -> None:
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self.maxlen = maxlen
        deque.extend(self, iterable)

    def __class_getitem__(cls, item: Any) -> Any:
        return cls

    def __iter__(self) -> Any:
        items = _base(self)
        size = _core.len(items)
        return (items[k] for k in range(size + 1) if _unchanged(items, size) and k < size)

    def __contains__(self, item: Any) -> Any:
        return item in _base(self)

    def __repr__(self) -> Any:
        limit = "" if self.maxlen is None else f", maxlen={self.maxlen}"
        return f"{type(self).__name__}({_base(self)!r}{limit})"

    def __eq__(self, other: Any) -> Any:
        return isinstance(other, deque) and _base(self) == _base(other)

    __lt__ = _comparing(lambda x, y: x < y)
    __le__ = _comparing(lambda x, y: x <= y)
    __gt__ = _comparing(lambda x, y: x > y)
    __ge__ = _comparing(lambda x, y: x >= y)

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, deque):
            raise TypeError("can only concatenate deque to deque")
        return type(self)(_base(self) + _base(other), self.maxlen)

    def __iadd__(self, other: Any) -> Any:
        deque.extend(self, other)
        return self

    def __mul__(self, times: Any) -> Any:
        return type(self)(_base(self) * times, self.maxlen)

    __rmul__ = __mul__

    def append(self, item: Any, /) -> None:
        items = _base(self)
        items.append(item)
        if self.maxlen is not None and _core.len(items) > self.maxlen:
            items.pop(0)

    def appendleft(self, item: Any, /) -> None:
        items = _base(self)
        items.insert(0, item)
        if self.maxlen is not None and _core.len(items) > self.maxlen:
            items.pop()

    def extend(self, iterable: Any, /) -> None:
        if self.maxlen is None:
            _base(self).extend(iterable)
        else:
            for item in list(iterable):
                deque.append(self, item)

    def extendleft(self, iterable: Any, /) -> None:
        for item in list(iterable):
            deque.appendleft(self, item)

    def insert(self, index: Any, item: Any, /) -> None:
        if self.maxlen == _core.len(_base(self)):
            raise IndexError("deque already at its maximum size")
        _base(self).insert(index, item)

    def pop(self) -> Any:
        return _base(self).pop()

    def popleft(self) -> Any:
        return _base(self).pop(0)

    def rotate(self, n: Any = 1, /) -> None:
        items = _base(self)
        before = list(items)
        for k in range(len(items)):
            items[k] = before[(k - n) % len(items)]

    def copy(self) -> Any:
        return type(self)(_base(self), self.maxlen)

    def count(self, item: Any, /) -> Any:
        return _base(self).count(item)

    def index(self, item: Any, /, *limits: Any) -> Any:
        return _base(self).index(item, *limits)

    def remove(self, item: Any, /) -> None:
        _base(self).remove(item)

    def reverse(self) -> None:
        _base(self).reverse()
