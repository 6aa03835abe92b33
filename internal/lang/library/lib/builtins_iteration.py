"""Iterators, and the functions that go through one."""

from typing import Any

import _core
from _core import _base, _class_of, _special, _stop
from builtins_numbers import _index
from builtins_objects import _ABSENT, _MAPPINGS, _kind, _type_name

# A loop of the library's can make no more passes than this.
_ENDLESS = 2_000_000


def _endless() -> Any:
    """Counts from 0, for an iterator that has no end of its own."""
    return (k for k in _core.range(_ENDLESS) if k < _ENDLESS - 1 or _too_long())


def _too_long() -> Any:
    raise RuntimeError(f"an endless iterator has reached the limit of {_ENDLESS:,} items")


class generator:
    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return next(self)


def iter(x: Any, sentinel: Any = _ABSENT, /) -> Any:
    if sentinel is not _ABSENT:
        return (item for _ in _endless() if (item := x()) != sentinel or _stop())
    if _kind(x) == "generator":
        return x
    method = _special(_class_of(x), "__iter__")
    if method is not None and _special(_class_of(x), "__next__") is not None:
        return method(x)
    return (item for item in x)


def next(iterator: Any, default: Any = _ABSENT, /) -> Any:
    if _kind(iterator) != "generator":
        method = _special(_class_of(iterator), "__next__")
        if method is None:
            raise TypeError(f"'{_type_name(iterator)}' object is not an iterator; call iter() on it first")
        return method(iterator)
    for item in iterator:
        return item
    if default is _ABSENT:
        raise StopIteration("there is no next item; give a default, as in next(items, None)")
    return default


def any(iterable: Any, /) -> Any:
    for item in iterable:
        if item:
            return True
    return False


def all(iterable: Any, /) -> Any:
    for item in iterable:
        if not item:
            return False
    return True


def enumerate(iterable: Any, start: Any = 0) -> Any:
    index = _index(start) - 1
    return (((index := index + 1), item) for item in iterable)


def filter(function: Any, iterable: Any, /) -> Any:
    if function is None:
        return (item for item in iterable if item)
    return (item for item in iterable if function(item))


def map(function: Any, iterable: Any, /, *others: Any) -> Any:
    if others:
        return (function(*row) for row in zip(iterable, *others))
    return (function(item) for item in iterable)


def _has_positions(x: Any) -> Any:
    return _kind(x) in ("list", "tuple", "range", "string")


def _all_reach(sequences: Any, index: Any) -> Any:
    for sequence in sequences:
        if index >= _core._length(sequence):
            return False
    return True


def zip(*iterables: Any, strict: Any = False) -> Any:
    """A sequence is read by position, which compiles far better than resuming an iterator."""
    if not iterables:
        return iter(())
    first, rest, at = iterables[0], iterables[1:], -1
    if not strict and all([_has_positions(other) for other in rest]):
        return ((item, *[other[at] for other in rest]) for item in first if _all_reach(rest, at := at + 1) or _stop())
    if not strict and _core.len(rest) == 1 and _has_positions(first) and _loses_nothing(rest[0]):
        return ((first[at], item) for item in rest[0] if _all_reach((first,), at := at + 1) or _stop())
    iterators = [iter(iterable) for iterable in iterables]
    return (row for _ in _endless() if (row := _next_row(iterators, strict)) or _stop())


def _loses_nothing(iterable: Any) -> Any:
    """Reports whether nothing can tell that one item too many was taken."""
    return _kind(iterable) in ("dict", "set") or isinstance(iterable, _View)


def _next_row(iterators: Any, strict: Any) -> Any:
    row: Any = []
    for iterator in iterators:
        item = next(iterator, _ABSENT_ITEM)
        if item is _ABSENT_ITEM:
            if strict and (row or any(next(other, _ABSENT_ITEM) is not _ABSENT_ITEM for other in iterators[1:])):
                raise ValueError("zip() arguments have different lengths")
            return ()
        row.append(item)
    return _core.tuple(row)


_ABSENT_ITEM = object()


class _View:
    """What the keys, the values and the items of a dict share. Each follows the dict as it changes."""

    def __init__(self, mapping: Any) -> None:
        self.mapping = mapping

    def __len__(self) -> Any:
        return _core.len(self.mapping)

    def __repr__(self) -> Any:
        return _type_name(self) + "(" + _core._repr(_core.list(self)) + ")"


def _kept_size(table: Any, size: Any) -> Any:
    if _core._length(table) != size:
        raise RuntimeError("dictionary changed size during iteration")
    return True


def reversed(sequence: Any, /) -> Any:
    cls = _class_of(sequence)
    if _special(cls, "__reversed__") is not None:
        return _special(cls, "__reversed__")(sequence)
    if _kind(sequence) == "type" or _kind(_base(sequence)) in _MAPPINGS:
        keys = _core.list(sequence)
        size = _core.len(keys)
        return (keys[k] for k in _core.range(size - 1, -2, -1) if _kept_size(sequence, size) and k >= 0)
    if not _has_positions(_base(sequence)) and _special(cls, "__getitem__") is None:
        raise TypeError(f"'{_type_name(sequence)}' object is not reversible")
    positions = _core.range(_core._length(sequence) - 1, -1, -1)
    return (sequence[k] for k in positions if k < _core._length(sequence) or _stop())


def sorted(iterable: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    items = _core.list(iterable)
    keys = items if key is None else [key(item) for item in items]
    backwards = _index(reverse) != 0
    ordered = _core._sort(items, keys, backwards)
    if ordered is not None:
        return ordered
    if backwards:
        # Turning the items twice keeps equal ones in their order.
        return _sorted_by_insertion(items[::-1], keys[::-1])[::-1]
    return _sorted_by_insertion(items, keys)


def _sorted_by_insertion(items: Any, keys: Any) -> Any:
    """Sorts with < alone. For under 64 items, it makes the very comparisons that Python makes."""
    count = _core.len(items)
    if count < 2:
        return items
    falling, run = _core._truth(keys[1] < keys[0]), 2
    while run < count and _core._truth(keys[run] < keys[run - 1]) == falling:
        run += 1
    order = [run - 1 - k if falling else k for k in _core.range(run)]
    for k in _core.range(run, count):
        low, high = 0, k
        while low < high:
            middle = (low + high) // 2
            if keys[k] < keys[order[middle]]:
                high = middle
            else:
                low = middle + 1
        order.insert(low, k)
    return [items[k] for k in order]
