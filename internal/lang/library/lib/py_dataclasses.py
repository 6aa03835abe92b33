"""Python's dataclasses. Annotations are never evaluated, so a field's type is its text."""

import copy
from typing import Any

import _core
from _core import _class_of, _fields, _set_field

__all__ = [
    "KW_ONLY", "MISSING", "Field", "FrozenInstanceError", "InitVar", "asdict", "astuple", "dataclass", "field",
    "fields", "is_dataclass", "replace",
]  # fmt: skip

MISSING: Any = object()
KW_ONLY = object()


class FrozenInstanceError(AttributeError):
    pass


class InitVar:
    pass


class Field:
    name: Any
    type: Any
    default: Any
    default_factory: Any
    init: Any
    repr: Any
    hash: Any
    compare: Any
    metadata: Any
    kw_only: Any
    # An InitVar goes to __post_init__, and is not kept.
    is_stored = True

    def has_default(self) -> Any:
        return self.default is not MISSING or self.default_factory is not MISSING


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: Any = True,
    repr: Any = True,
    hash: Any = None,
    compare: Any = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
) -> Any:
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    f = Field()
    f.default, f.default_factory, f.init, f.kw_only = default, default_factory, init, kw_only
    f.repr, f.hash, f.compare, f.metadata = repr, hash, compare, metadata or {}
    return f


def _head(annotation: Any) -> Any:
    """Returns ClassVar for typing.ClassVar[int]."""
    return annotation.strip("'\"").partition("[")[0].rpartition(".")[2].strip()


def _declared_field(cls: Any, name: Any, kw_only: Any) -> Any:
    f: Any = getattr(cls, name, MISSING)
    if not isinstance(f, Field):
        f = field(default=f)
    elif f.default is MISSING:
        _core._delete_field(cls, name)
    else:
        _set_field(cls, name, f.default)
    f.name, f.type = name, cls.__annotations__[name]
    f.is_stored = _head(f.type) != "InitVar"
    if f.kw_only is MISSING:
        f.kw_only = kw_only
    if f.is_stored and _is_mutable(f.default):
        raise ValueError(f"mutable default {type(f.default)} for field {name} is not allowed: use default_factory")
    return f


def _is_mutable(x: Any) -> Any:
    if _core._special(_class_of(x), "__hash__") is not None:
        return False
    return _core.type(_core._base(x)) in ("list", "dict", "set") or getattr(x, "__hash__", MISSING) is None


def _collect(cls: Any, kw_only: Any) -> Any:
    found: Any = {}
    for ancestor in cls.__mro__[:0:-1]:
        found.update(getattr(ancestor, "__dataclass_fields__", {}))
    for name, annotation in cls.__annotations__.items():
        if _head(annotation) == "KW_ONLY":
            kw_only = True
        elif _head(annotation) != "ClassVar":
            found[name] = _declared_field(cls, name, kw_only)
    for name in _fields(cls):
        if isinstance(_core._field(cls, name), Field) and name not in cls.__annotations__:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return found


def _initialiser(cls: Any, every: Any, frozen: Any) -> Any:
    positional = [f for f in every if f.init and not f.kw_only]
    for before, f in zip(positional, positional[1:]):
        if before.has_default() and not f.has_default():
            raise TypeError(f"non-default argument {f.name!r} follows default argument")
    # A field that cannot be given by position has a place that no argument reaches.
    places = tuple([(f, positional.index(f) if f in positional else len(positional)) for f in every])
    names = tuple([f.name for f in every if f.init])
    most = len(positional)
    store = _core._store_attribute if frozen else _core._set_attribute
    has_post_init = hasattr(cls, "__post_init__")

    def __init__(self: Any, /, *args: Any, **named: Any) -> None:
        given = _core.len(args)
        if given > most:
            raise TypeError(f"{cls.__name__}() takes {most} positional arguments but {given} were given")
        for name in named:
            if name not in names:
                raise TypeError(f"{cls.__name__}() got an unexpected keyword argument {name!r}")
        passed_on = []
        for f, place in places:
            if place < given and f.name in named:
                raise TypeError(f"{cls.__name__}() got multiple values for argument {f.name!r}")
            if place < given:
                value = args[place]
            elif f.name in named:
                value = named[f.name]
            elif f.default_factory is not MISSING:
                value = f.default_factory()
            elif f.default is not MISSING:
                value = f.default
            elif f.init:
                raise TypeError(f"{cls.__name__}() is missing the argument {f.name!r}")
            else:
                continue
            if f.is_stored:
                store(self, f.name, value)
            else:
                passed_on.append(value)
        if has_post_init:
            self.__post_init__(*passed_on)

    return __init__


def _values(x: Any, names: Any) -> Any:
    return _core.tuple([_core._attribute(x, name) for name in names])


def _comparison(names: Any, holds: Any) -> Any:
    def compare(self: Any, other: Any) -> Any:
        if _class_of(other) is not _class_of(self):
            return NotImplemented
        return holds(_values(self, names), _values(other, names))

    return compare


def _freeze(cls: Any, names: Any) -> None:
    def check(self: Any, name: Any) -> None:
        if _class_of(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __setattr__(self: Any, name: Any, value: Any) -> None:
        check(self, name)
        _core._store_attribute(self, name, value)

    def __delattr__(self: Any, name: Any) -> None:
        check(self, name)
        _core._delete_field(self, name)

    _define(cls, __setattr__=__setattr__, __delattr__=__delattr__)


def _confine(cls: Any, names: Any) -> None:
    """Allows no other attributes, unless a base or a subclass has no slots and so makes room for any."""

    def __setattr__(self: Any, name: Any, value: Any) -> None:
        if _class_of(self) is cls and name not in names and not hasattr(cls, name):
            raise AttributeError(f"{cls.__name__!r} object has no attribute {name!r}")
        _core._store_attribute(self, name, value)

    _define(cls, __slots__=names)
    if len(cls.__mro__) == 2:
        _offer(cls, __setattr__=__setattr__)


def _define(cls: Any, **methods: Any) -> None:
    for name in methods:
        if name in _fields(cls):
            raise TypeError(f"cannot overwrite attribute {name} in class {cls.__name__}")
        _set_field(cls, name, methods[name])


def _offer(cls: Any, **methods: Any) -> None:
    """Defines the methods that the class does not define itself."""
    _define(cls, **{name: methods[name] for name in methods if name not in _fields(cls)})


def dataclass(
    cls: Any = None,
    /,
    *,
    init: Any = True,
    repr: Any = True,
    eq: Any = True,
    order: Any = False,
    unsafe_hash: Any = False,
    frozen: Any = False,
    match_args: Any = True,
    kw_only: Any = False,
    slots: Any = False,
    weakref_slot: Any = False,
) -> Any:
    def decorate(cls: Any) -> Any:
        if order and not eq:
            raise ValueError("eq must be true if order is true")
        if getattr(cls, "__dataclass_frozen__", frozen) != frozen:
            raise TypeError("a dataclass and the one it inherits from must both be frozen, or neither")
        by_name = _collect(cls, kw_only)
        _set_field(cls, "__dataclass_fields__", by_name)
        _set_field(cls, "__dataclass_frozen__", frozen)
        stored = fields(cls)
        shown = tuple([f.name for f in stored if f.repr])
        compared = tuple([f.name for f in stored if f.compare])
        hashed = tuple([f.name for f in stored if (f.compare if f.hash is None else f.hash)])
        has_own_hash = "__hash__" in _fields(cls) and _core._field(cls, "__hash__") is not None
        if init:
            _offer(cls, __init__=_initialiser(cls, list(by_name.values()), frozen))
        if repr:
            _offer(cls, __repr__=lambda self: _core._repr_fields(self, _class_of(self).__qualname__, shown))
        if eq:
            _offer(cls, __eq__=_comparison(compared, lambda x, y: x == y))
        if order:
            _define(
                cls,
                __lt__=_comparison(compared, lambda x, y: x < y),
                __le__=_comparison(compared, lambda x, y: x <= y),
                __gt__=_comparison(compared, lambda x, y: x > y),
                __ge__=_comparison(compared, lambda x, y: x >= y),
            )
        if (unsafe_hash or eq) and not has_own_hash:
            _set_field(cls, "__hash__", (lambda self: hash(_values(self, hashed))) if unsafe_hash or frozen else None)
        if frozen:
            _freeze(cls, tuple([f.name for f in stored]))
        if slots:
            _confine(cls, tuple([f.name for f in stored]))
        if match_args:
            _offer(cls, __match_args__=tuple([f.name for f in by_name.values() if f.init and not f.kw_only]))
        return cls

    return decorate if cls is None else decorate(cls)


def is_dataclass(obj: Any) -> Any:
    return hasattr(obj if _core.type(obj) == "type" else type(obj), "__dataclass_fields__")


def fields(class_or_instance: Any) -> Any:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([f for f in class_or_instance.__dataclass_fields__.values() if f.is_stored])


def _require_instance(obj: Any) -> None:
    if _class_of(obj) is None or not is_dataclass(obj):
        raise TypeError("this should be called on an instance of a dataclass")


def replace(obj: Any, /, **changes: Any) -> Any:
    _require_instance(obj)
    kept = {}
    for f in obj.__dataclass_fields__.values():
        if f.name in changes and not f.init:
            raise ValueError(f"field {f.name} is declared with init=False, so replace() cannot set it")
        if f.name not in changes and not f.is_stored and f.default is MISSING:
            raise ValueError(f"InitVar {f.name!r} must be specified with replace()")
        if f.name not in changes and f.init:
            kept[f.name] = getattr(obj, f.name)
    return type(obj)(**kept, **changes)


def _unpacked(x: Any, pack: Any) -> Any:
    """Copies x, with what pack makes of its names and values in place of each dataclass."""
    if _class_of(x) is not None and is_dataclass(x):
        return pack([(f.name, _unpacked(getattr(x, f.name), pack)) for f in fields(x)])
    if isinstance(x, tuple) and hasattr(x, "_fields"):
        return type(x)(*[_unpacked(item, pack) for item in x])
    if isinstance(x, (list, tuple)):
        return type(x)([_unpacked(item, pack) for item in x])
    if not isinstance(x, dict):
        return copy.deepcopy(x)
    twin = copy.copy(x)
    twin.clear()
    for key, item in x.items():
        twin[_unpacked(key, pack)] = _unpacked(item, pack)
    return twin


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    _require_instance(obj)
    return _unpacked(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    _require_instance(obj)
    return _unpacked(obj, lambda pairs: tuple_factory([value for _, value in pairs]))
