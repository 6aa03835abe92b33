"""Tuples whose items have names, for collections.namedtuple and typing.NamedTuple."""

from typing import Any

import _core
from _core import _base

__all__ = ["NamedTuple", "namedtuple"]


class _Item:
    def __init__(self, index: Any) -> None:
        self.index = index

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else _base(instance)[self.index]

    def __set__(self, instance: Any, value: Any) -> None:
        raise AttributeError("a named tuple cannot be changed; make another with _replace")


class _Named(tuple):
    _fields: Any
    _field_defaults: Any

    def __new__(cls, /, *args: Any, **named: Any) -> Any:
        rest = cls._fields[_core.len(args) :]
        if _core.len(args) > _core.len(cls._fields):
            raise TypeError(f"{cls.__name__}() takes {len(cls._fields)} arguments but {len(args)} were given")
        for name in named:
            if name not in rest:
                raise TypeError(f"{cls.__name__}() got an unexpected or repeated argument {name!r}")
        for name in rest:
            if name not in named and name not in cls._field_defaults:
                raise TypeError(f"{cls.__name__}() is missing the argument {name!r}")
        others = [named[name] if name in named else cls._field_defaults[name] for name in rest]
        return _core._instance(cls, (*args, *others))

    def __repr__(self) -> Any:
        return _core._repr_fields(self, type(self).__name__, self._fields)

    @classmethod
    def _make(cls, iterable: Any) -> Any:
        items = tuple(iterable)
        if len(items) != len(cls._fields):
            raise TypeError(f"expected {len(cls._fields)} arguments, got {len(items)}")
        return _core._instance(cls, items)

    def _asdict(self) -> Any:
        return dict(zip(self._fields, _base(self)))

    def _replace(self, /, **changes: Any) -> Any:
        for name in changes:
            if name not in self._fields:
                raise ValueError(f"got an unexpected field name: {name!r}")
        return self._make([changes.get(name, item) for name, item in zip(self._fields, _base(self))])


def _name_items(cls: Any, names: Any, defaults: Any) -> Any:
    _core._set_field(cls, "_fields", tuple(names))
    _core._set_field(cls, "__match_args__", tuple(names))
    _core._set_field(cls, "_field_defaults", defaults)
    for index, name in enumerate(names):
        _core._set_field(cls, name, _Item(index))
    return cls


def namedtuple(
    typename: Any, field_names: Any, *, rename: Any = False, defaults: Any = None, module: Any = None
) -> Any:
    names = field_names.replace(",", " ").split() if isinstance(field_names, str) else list(field_names)
    for index, name in enumerate(names):
        if not name.isidentifier() or name.startswith("_") or name in names[:index]:
            if not rename:
                raise ValueError(f"{name!r} cannot name a field here")
            names[index] = f"_{index}"
    last = [] if defaults is None else list(defaults)
    if len(last) > len(names):
        raise TypeError("got more default values than field names")
    cls = _core._new_class(typename, (_Named,), {})
    return _name_items(cls, names, dict(zip(names[len(names) - len(last) :], last)))


class NamedTuple(_Named):
    def __new__(cls, /, *args: Any, **named: Any) -> Any:
        if cls is NamedTuple:
            return namedtuple(args[0], [name for name, _ in args[1]])
        return _Named.__new__(cls, *args, **named)

    def __init_subclass__(cls: Any) -> None:
        if cls.__mro__[1] is not NamedTuple:
            return
        defaults = {}
        for name in cls.__annotations__:
            if name in _core._fields(cls):
                defaults[name] = _core._field(cls, name)
            elif defaults:
                raise TypeError(f"non-default namedtuple field {name} cannot follow default fields")
        _name_items(cls, list(cls.__annotations__), defaults)
