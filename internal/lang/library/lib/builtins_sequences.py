"""Lists, tuples and ranges."""

from typing import Any

import _core
from _core import _base
from _operators import property
from builtins_numbers import _index
from builtins_objects import _kind, _made


def _position(items: Any, item: Any) -> Any:
    """Returns the index of an item, or -1."""
    found = _core._find(items, item)
    if found is not None:
        return found
    at = 0
    for other in items:
        if other is item or other == item:
            return at
        at += 1
    return -1


def _index_of(items: Any, item: Any, start: Any = 0, stop: Any = None, /) -> Any:
    first = start if start >= 0 else max(0, start + _core.len(items))
    found = _position(items if start == 0 and stop is None else items[start:stop], item)
    if found < 0:
        raise ValueError(f"{item!r} is not in the {_kind(items)}")
    return first + found


def _count_of(items: Any, item: Any, /) -> Any:
    count = 0
    for other in items:
        count += other == item
    return count


def _overwrite(items: Any, others: Any) -> None:
    for k in _core.range(_core.len(items)):
        items[k] = others[k]


class list:
    def __new__(cls, /, *args: Any, **named: Any) -> Any:
        return _core.list(*args, **named) if cls is list else _core._instance(cls, [])

    def __init__(self, iterable: Any = (), /) -> None:
        _base(self).clear()
        _base(self).extend(iterable)

    index = _index_of
    count = _count_of

    def remove(self: Any, item: Any, /) -> None:
        self.pop(_index_of(self, item))

    def copy(self) -> Any:
        return _core.list(self)

    def reverse(self: Any) -> None:
        _overwrite(self, self[::-1])

    def sort(self: Any, *, key: Any = None, reverse: Any = False) -> None:
        ordered = sorted(self, key=key, reverse=reverse)
        if key is not None and _core.len(ordered) != _core.len(self):
            raise ValueError("list modified during sort")
        _overwrite(self, ordered)


class tuple:
    def __new__(cls, iterable: Any = (), /) -> Any:
        return _made(cls, tuple, _core.tuple(iterable))

    index = _index_of
    count = _count_of


class range:
    def __new__(cls, first: Any, /, *others: Any) -> Any:
        if not others:
            return _core.range(_index(first))
        if _core.len(others) == 2 and others[1] == 0:
            raise ValueError("range() arg 3 must not be zero")
        return _core.range(_index(first), *[_index(n) for n in others])

    index = _index_of
    count = _count_of

    @property
    def start(self) -> Any:
        return _core._range_part(self, 0)

    @property
    def stop(self) -> Any:
        return _core._range_part(self, 1)

    @property
    def step(self) -> Any:
        return _core._range_part(self, 2)
