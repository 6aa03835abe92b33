"""Dicts, their views, and sets."""

from typing import Any

import _core
from _core import _base, _class_of, _special
from _operators import NotImplemented, classmethod
from builtins_iteration import _View
from builtins_objects import _ABSENT, _MAPPINGS, _kind


def _fill(table: Any, source: Any = (), /, **named: Any) -> None:
    """Is dict.update."""
    if _kind(_base(source)) in _MAPPINGS and _special(_class_of(source), "__iter__") is None:
        for key in _base(source):
            table[key] = _base(source)[key]
    elif _class_of(source) is not None and hasattr(source, "keys"):
        for key in source.keys():
            table[key] = source[key]
    else:
        for key, item in source:
            table[key] = item
    for key in named:
        table[key] = named[key]


class dict:
    def __new__(cls, /, *args: Any, **named: Any) -> Any:
        if cls is not dict:
            return _core._instance(cls, {})
        table: Any = {}
        _fill(table, *args, **named)
        return table

    def __init__(self, source: Any = (), /, **named: Any) -> None:
        _fill(_base(self), source, **named)

    @classmethod
    def fromkeys(cls: Any, keys: Any, value: Any = None, /) -> Any:
        table = cls()
        for key in keys:
            table[key] = value
        return table

    update = _fill

    def keys(self) -> Any:
        return dict_keys(self)

    def values(self) -> Any:
        return dict_values(self)

    def items(self) -> Any:
        return dict_items(self)

    def copy(self: Any) -> Any:
        return _core.tally(self) if _kind(self) == "tally" else {key: self[key] for key in self}

    def pop(self: Any, key: Any, default: Any = _ABSENT, /) -> Any:
        if default is _ABSENT and key not in self:
            raise KeyError(key)
        return _core._method(self, "pop")(key, None if default is _ABSENT else default)

    def popitem(self: Any) -> Any:
        if not self:
            raise KeyError("popitem(): dictionary is empty")
        key = _core.list(self)[-1]
        return key, self.pop(key)


def _set_of(iterable: Any) -> Any:
    return {item for item in iterable}


def _shared(members: Any, iterable: Any) -> Any:
    """Returns a set of at least the members that are in the iterable. An iterator is left once all are found."""
    if _kind(iterable) != "generator":
        return _set_of(iterable)
    found = _core.set()
    for item in iterable:
        if item in members:
            found.add(item)
            if _core.len(found) == _core.len(members):
                break
    return found


def _is_set(x: Any) -> Any:
    return _kind(_base(x)) == "set" or isinstance(x, _SetView)


class _SetView(_View):
    def __and__(self, other: Any) -> Any:
        return _set_of(self).intersection(other)

    def __or__(self, other: Any) -> Any:
        return _set_of(self).union(other)

    def __sub__(self, other: Any) -> Any:
        return _set_of(self).difference(other)

    def __xor__(self, other: Any) -> Any:
        return _set_of(self).symmetric_difference(other)

    def __ror__(self, other: Any) -> Any:
        return _set_of(other).union(self)

    def __rsub__(self, other: Any) -> Any:
        return _set_of(other).difference(self)

    __rand__ = __and__
    __rxor__ = __xor__

    def __le__(self: Any, other: Any) -> Any:
        return all(item in other for item in self) if _is_set(other) else NotImplemented

    def __ge__(self: Any, other: Any) -> Any:
        return all(item in self for item in other) if _is_set(other) else NotImplemented

    def __lt__(self: Any, other: Any) -> Any:
        return len(self) < len(other) and self <= other if _is_set(other) else NotImplemented

    def __gt__(self: Any, other: Any) -> Any:
        return len(self) > len(other) and self >= other if _is_set(other) else NotImplemented

    def __eq__(self: Any, other: Any) -> Any:
        return len(self) == len(other) and self <= other if _is_set(other) else NotImplemented

    def isdisjoint(self: Any, other: Any, /) -> Any:
        return not any(item in self for item in other)


class dict_keys(_SetView):
    def __iter__(self) -> Any:
        return self.mapping

    def __reversed__(self) -> Any:
        return reversed(self.mapping)

    def __contains__(self, key: Any) -> Any:
        return key in self.mapping


class dict_values(_View):
    def __iter__(self) -> Any:
        table = self.mapping
        return (table[key] for key in table)

    def __reversed__(self) -> Any:
        return (self.mapping[key] for key in reversed(self.mapping))


class dict_items(_SetView):
    def __iter__(self) -> Any:
        table = self.mapping
        return ((key, table[key]) for key in table)

    def __reversed__(self) -> Any:
        return ((key, self.mapping[key]) for key in reversed(self.mapping))

    def __contains__(self, pair: Any) -> Any:
        if _kind(_base(pair)) != "tuple" or len(pair) != 2:
            return False
        return pair[0] in self.mapping and self.mapping[pair[0]] == pair[1]


class set:
    def __new__(cls, /, *args: Any, **named: Any) -> Any:
        if cls is not set:
            return _core._instance(cls, _core.set())
        return _set_of(*args, **named) if args or named else _core.set()

    def __init__(self, iterable: Any = (), /) -> None:
        _base(self).update(iterable)

    def copy(self) -> Any:
        return _core.set(self)

    def remove(self: Any, item: Any, /) -> None:
        if item not in self:
            raise KeyError(item)
        self.discard(item)

    def pop(self) -> Any:
        if not self:
            raise KeyError("pop from an empty set")
        return _core._method(self, "pop")()

    def update(self: Any, *iterables: Any) -> None:
        for iterable in iterables:
            for item in iterable:
                self.add(item)

    def difference_update(self: Any, *iterables: Any) -> None:
        for iterable in iterables:
            for item in _core.list(iterable):
                self.discard(item)

    def intersection_update(self: Any, *iterables: Any) -> None:
        for iterable in iterables:
            kept = _shared(self, iterable)
            self.difference_update([item for item in self if item not in kept])

    def symmetric_difference_update(self: Any, iterable: Any, /) -> None:
        for item in _set_of(iterable):
            if item in self:
                self.discard(item)
            else:
                self.add(item)

    def union(self, *iterables: Any) -> Any:
        result = _core.set(self)
        result.update(*iterables)
        return result

    def difference(self, *iterables: Any) -> Any:
        result = _core.set(self)
        result.difference_update(*iterables)
        return result

    def intersection(self, *iterables: Any) -> Any:
        result = _core.set(self)
        result.intersection_update(*iterables)
        return result

    def symmetric_difference(self, iterable: Any, /) -> Any:
        result = _core.set(self)
        result.symmetric_difference_update(iterable)
        return result

    def issubset(self: Any, iterable: Any, /) -> Any:
        return self <= _set_of(iterable)

    def issuperset(self: Any, iterable: Any, /) -> Any:
        return all(item in self for item in iterable)

    def isdisjoint(self: Any, iterable: Any, /) -> Any:
        return not any(item in self for item in iterable)


def _frozen_result(name: Any) -> Any:
    return lambda self, *others: frozenset(getattr(_base(self), name)(*others))


def _frozen_operator(name: Any) -> Any:
    method = _frozen_result(name)
    return lambda self, other: method(self, other) if _kind(_base(other)) == "set" else NotImplemented


class frozenset:
    """An instance on a set, whose methods that would change it are hidden."""

    def __new__(cls, iterable: Any = (), /) -> Any:
        return _core._instance(cls, _set_of(iterable))

    def __hash__(self) -> Any:
        return sum([hash(item) for item in _base(self)])

    def _refuse(self, *args: Any) -> None:
        raise AttributeError("a frozenset cannot be changed")

    add = clear = discard = pop = remove = update = _refuse

    copy = union = _frozen_result("union")
    difference = _frozen_result("difference")
    intersection = _frozen_result("intersection")
    symmetric_difference = _frozen_result("symmetric_difference")
    __or__ = __ior__ = _frozen_operator("union")
    __sub__ = __isub__ = _frozen_operator("difference")
    __and__ = __iand__ = _frozen_operator("intersection")
    __xor__ = __ixor__ = _frozen_operator("symmetric_difference")

    def issubset(self, iterable: Any, /) -> Any:
        return _base(self).issubset(iterable)

    def issuperset(self, iterable: Any, /) -> Any:
        return _base(self).issuperset(iterable)

    def isdisjoint(self, iterable: Any, /) -> Any:
        return _base(self).isdisjoint(iterable)
