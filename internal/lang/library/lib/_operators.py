"""What operators do to instances and classes, and the few classes that the machine itself relies on.

Both engines hand an operation to a function here when an operand is an instance or a class. Each first
tries the special method of the operand's class, and then the operand's base.
"""

from typing import Any

import _core

# The module builtins is loaded after this one, so only the core's names are known here.
_base = _core._base
_class_of = _core._class_of
_kind = _core.type


class object:
    """The first class to be defined is the root of all others."""

    def __new__(cls, *args: Any, **named: Any) -> Any:
        return _core._instance(cls)

    def __init__(self) -> None:
        pass

    def __init_subclass__(cls) -> None:
        pass

    def __setattr__(self, name: str, value: Any) -> None:
        _core._store_attribute(self, name, value)

    def __delattr__(self, name: str) -> None:
        _core._delete_field(self, name)

    def __getattribute__(self, name: str) -> Any:
        return _core._attribute(self, name)

    def __eq__(self, other: Any) -> Any:
        return True if self is other else NotImplemented

    def __hash__(self) -> Any:
        return _core._identity(self)


def _fail(kind: str, *parts: Any) -> Any:
    """Fails with Python's kind of error. Compiled, this is a trap and its text is never made."""
    _core.fail(kind + ":", *parts)


class NotImplementedType:
    def __repr__(self) -> str:
        return "NotImplemented"


NotImplemented: Any = NotImplementedType()


class property:
    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None) -> None:
        self.fget, self.fset, self.fdel = fget, fset, fdel

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else self.fget(instance)

    def __set__(self, instance: Any, value: Any) -> None:
        if self.fset is None:
            _fail("AttributeError", "this property of", _name(instance), "has no setter")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if self.fdel is None:
            _fail("AttributeError", "this property of", _name(instance), "has no deleter")
        self.fdel(instance)

    def getter(self, fget: Any) -> Any:
        return property(fget, self.fset, self.fdel)

    def setter(self, fset: Any) -> Any:
        return property(self.fget, fset, self.fdel)

    def deleter(self, fdel: Any) -> Any:
        return property(self.fget, self.fset, fdel)


class staticmethod:
    def __init__(self, function: Any) -> None:
        self.__func__ = function

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self.__func__

    def __call__(self, *args: Any, **named: Any) -> Any:
        return self.__func__(*args, **named)


class classmethod:
    def __init__(self, function: Any) -> None:
        self.__func__ = function

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return _core._bind(self.__func__, owner)


class Attributes:
    """An instance's __dict__, which reads and writes the instance itself."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def copy(self) -> Any:
        return {name: _core._field(self._owner, name) for name in self}

    def __iter__(self) -> Any:
        return _core._fields(self._owner)

    def __len__(self) -> Any:
        return _core.len(_core._fields(self._owner))

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            _fail("KeyError", _core._repr(name))
        return _core._field(self._owner, name)

    def __setitem__(self, name: str, value: Any) -> None:
        _core._set_field(self._owner, name, value)

    def __delitem__(self, name: str) -> None:
        _core._delete_field(self._owner, name)

    def __eq__(self, other: Any) -> Any:
        return self.copy() == (other.copy() if _class_of(other) is Attributes else other)

    def __repr__(self) -> Any:
        return _core._repr(self.copy())

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default

    def update(self, others: Any = (), /, **named: Any) -> None:
        merge(self, others if _core._has_attribute(others, "keys") else _core.dict(others))
        merge(self, named)

    def keys(self) -> Any:
        return self.copy().keys()

    def values(self) -> Any:
        return self.copy().values()

    def items(self) -> Any:
        return self.copy().items()


_core._set_field(object, "__dict__", property(Attributes))


def _method(x: Any, name: str) -> Any:
    return _core._special(_class_of(x), name)


def _name(x: Any) -> Any:
    return _kind(x) if _class_of(x) is None else _class_of(x).__name__


def _plain(x: Any, lack: str) -> Any:
    """Returns what stands in for x when its class has no method: its base, or the members of an enum."""
    if _kind(x) == "type" and _core._has_attribute(x, "__items__"):
        return x.__items__
    if _kind(_base(x)) in ("object", "type"):
        _fail("TypeError", "'" + _name(x) + "' object", lack)
    return _base(x)


def _try(x: Any, name: str, y: Any) -> Any:
    method = _method(x, name)
    return NotImplemented if method is None else method(x, y)


def _either(x: Any, name: str, y: Any, reflected: str, y_first: bool) -> Any:
    if y_first:
        x, name, y, reflected = y, reflected, x, name
    result = _try(x, name, y)
    return _try(y, reflected, x) if result is NotImplemented else result


def _descends(y: Any, x: Any) -> Any:
    """Reports whether y's class is a subclass of x's, which gives y's method the first turn."""
    return _class_of(y) is not None and _class_of(x) in _class_of(y).__mro__[1:]


UNARY = {"-": ("__neg__", lambda x: -x), "+": ("__pos__", lambda x: +x), "~": ("__invert__", lambda x: ~x)}

BINARY = {
    "+": ("add", lambda x, y: x + y),
    "-": ("sub", lambda x, y: x - y),
    "*": ("mul", lambda x, y: x * y),
    "/": ("truediv", lambda x, y: x / y),
    "//": ("floordiv", lambda x, y: x // y),
    "%": ("mod", lambda x, y: x % y),
    "**": ("pow", lambda x, y: x**y),
    "<<": ("lshift", lambda x, y: x << y),
    ">>": ("rshift", lambda x, y: x >> y),
    "&": ("and", lambda x, y: x & y),
    "|": ("or", lambda x, y: x | y),
    "^": ("xor", lambda x, y: x ^ y),
}

COMPARISONS = {
    "==": ("__eq__", "__eq__", lambda x, y: x == y),
    "!=": ("__ne__", "__ne__", lambda x, y: x != y),
    "<": ("__lt__", "__gt__", lambda x, y: x < y),
    "<=": ("__le__", "__ge__", lambda x, y: x <= y),
    ">": ("__gt__", "__lt__", lambda x, y: x > y),
    ">=": ("__ge__", "__le__", lambda x, y: x >= y),
}


def unary(symbol: str, x: Any) -> Any:
    name, apply = UNARY[symbol]
    method = _method(x, name)
    return apply(_plain(x, "has no unary " + symbol)) if method is None else method(x)


def binary(symbol: str, x: Any, y: Any) -> Any:
    stem, apply = BINARY[symbol]
    name, reflected = "__" + stem + "__", "__r" + stem + "__"
    if _class_of(x) is _class_of(y):
        result = _try(x, name, y)
    else:
        result = _either(x, name, y, reflected, _descends(y, x) and _method(y, reflected) is not _method(x, reflected))
    if result is not NotImplemented:
        return result
    left, right = _base(x), _base(y)
    if _kind(left) == "set" and _kind(right) == "set" and symbol in "|&-^":
        return _combine(symbol, left, right)
    if _is_dict(left) and _is_dict(right) and symbol == "|":
        return {**left, **right}
    if _kind(left) == "type" and symbol == "|":
        return (left, right)  # a union of types, which isinstance takes
    if _kind(left) in ("object", "type", "set") or _is_dict(left) or _kind(right) in ("object", "type"):
        _fail("TypeError", "unsupported operand type(s) for", symbol + ":", _name(x), "and", _name(y))
    return apply(left, right)


def _is_dict(x: Any) -> Any:
    return _kind(x) == "dict" or _kind(x) == "tally"


def _combine(symbol: str, x: Any, y: Any) -> Any:
    if symbol == "|":
        return {*x, *y}
    if symbol == "&":
        return {item for item in x if item in y}
    only_in_x = {item for item in x if item not in y}
    return only_in_x if symbol == "-" else {*only_in_x, *[item for item in y if item not in x]}


def update(symbol: str, x: Any, y: Any) -> Any:
    """Applies += or its like, which changes a list, a dict or a set in place."""
    result = _try(x, "__i" + BINARY[symbol][0] + "__", y)
    if result is not NotImplemented:
        return result
    held = _base(x)
    if _kind(held) == "list" and symbol == "+":
        _core._method(held, "extend")(y)
    elif _kind(held) == "list" and symbol == "*":
        held[:] = held * y
    elif _is_dict(held) and symbol == "|":
        held.update(y)
    elif _kind(held) == "set":
        members = binary(symbol, held, y)
        held.clear()
        for member in members:
            held.add(member)
    else:
        return binary(symbol, x, y)
    return x


def _differs(x: Any, y: Any) -> Any:
    if _method(x, "__ne__") is not None:
        return _try(x, "__ne__", y)
    equal = _try(x, "__eq__", y)
    return equal if equal is NotImplemented else not equal


def compare(symbol: str, x: Any, y: Any) -> Any:
    name, reflected, apply = COMPARISONS[symbol]
    if symbol == "!=":
        first, second = (y, x) if _descends(y, x) else (x, y)
        result = _differs(first, second)
        if result is NotImplemented:
            result = _differs(second, first)
    else:
        result = _either(x, name, y, reflected, _descends(y, x))
    if result is not NotImplemented:
        return result
    if _kind(_base(x)) not in ("object", "type") and _kind(_base(y)) not in ("object", "type"):
        return apply(_base(x), _base(y))
    if symbol not in ("==", "!="):
        _fail("TypeError", "'" + symbol + "' not supported between instances of", _name(x), "and", _name(y))
    return (x is y) == (symbol == "==")


def truth(x: Any) -> Any:
    method = _method(x, "__bool__")
    if method is not None:
        result = method(x)
        if _kind(result) != "bool":
            _fail("TypeError", "__bool__ should return bool, returned", _name(result))
        return result
    return _core._truth(_base(x)) if _method(x, "__len__") is None else length(x) > 0


def length(x: Any) -> Any:
    method = _method(x, "__len__")
    if method is None:
        return _core._length(_plain(x, "has no len()"))
    count = _base(method(x))
    if _kind(count) not in ("int", "bool"):
        _fail("TypeError", "__len__ should return an int, not", _name(count))
    if count < 0:
        _fail("ValueError", "__len__() should return >= 0")
    return count + 0


def iterable(x: Any) -> Any:
    """Returns what a loop over x goes through, which is no instance."""
    method = _method(x, "__iter__")
    if method is not None:
        items = method(x)
        if _method(items, "__next__") is not None:
            return (items.__next__() for _ in _core.range(2_000_000))
        return items if _class_of(items) is None else iterable(items)
    if _base(x) is x and _method(x, "__getitem__") is not None and _method(x, "__len__") is not None:
        return (x[k] for k in _core.range(length(x)))
    return _plain(x, "is not iterable")


def characters(text: str) -> Any:
    """Takes apart a string that the compiler does not know."""
    return [text[k] for k in _core.range(_core._length(text))]


def contains(x: Any, item: Any) -> Any:
    method = _method(x, "__contains__")
    if method is not None:
        return _core._truth(method(x, item))
    if _kind(x) == "type":
        forms = [form for member in _plain(x, "is not iterable") for form in (member, member.value)]
        return item in forms or x._missing_(item) is not None
    items = iterable(x) if _base(x) is x else _base(x)
    return item in items


def get_item(x: Any, key: Any) -> Any:
    if _kind(x) == "type":
        getter = _core._attribute(x, "__class_getitem__", None)
        return x if getter is None else getter(key)  # list[int] is list
    method = _method(x, "__getitem__")
    if method is not None:
        return method(x, key)
    held = _plain(x, "is not subscriptable")
    missing = _method(x, "__missing__")
    return missing(x, key) if missing is not None and key not in held else held[key]


def set_item(x: Any, key: Any, item: Any) -> None:
    method = _method(x, "__setitem__")
    if method is None:
        _plain(x, "does not support item assignment")[key] = item
    else:
        method(x, key, item)


def delete_item(x: Any, key: Any) -> None:
    method = _method(x, "__delitem__")
    if method is not None:
        method(x, key)
    elif _kind(_base(x)) in ("list", "dict", "tally"):
        _base(x).pop(key)
    else:
        _fail("TypeError", "'" + _name(x) + "' object does not support item deletion")


def delete_attribute(x: Any, name: str) -> None:
    if _method(x, "__delattr__") is not None:
        x.__delattr__(name)
        return
    member = _core._attribute(_class_of(x), name, None)
    if _method(member, "__delete__") is None:
        _core._delete_field(x, name)
    else:
        member.__delete__(x)


def _unsliced(x: Any, method: str) -> Any:
    if _method(x, method) is not None:
        _fail("TypeError", "Swingset does not pass slices to", _name(x) + "." + method + "; slice its list instead")
    return _plain(x, "is not subscriptable")


def get_slice(x: Any, start: Any, stop: Any, step: Any) -> Any:
    return _unsliced(x, "__getitem__")[start:stop:step]


def _list_to_change(x: Any, method: str) -> Any:
    held = _unsliced(x, method)
    if _kind(held) != "list":
        _fail("TypeError", "'" + _name(x) + "' object does not support changing a slice")
    return held


def _refill(held: Any, items: Any) -> None:
    if _core.len(items) == _core.len(held):
        for k in _core.range(_core.len(items)):
            held[k] = items[k]
    else:
        held.clear()
        held.extend(items)


def set_slice(x: Any, start: Any, stop: Any, step: Any, items: Any) -> None:
    held, added = _list_to_change(x, "__setitem__"), [*items]
    if start is None and stop is None and step is None:
        _refill(held, added)
    elif step is None or step == 1:
        before = [] if start is None else held[:start]
        _refill(held, before + added + held[_core.len(before) + _core.len(held[start:stop]) :])
    else:
        places = _core.range(_core.len(held))[start:stop:step]
        if _core.len(places) != _core.len(added):
            _fail("ValueError", "attempt to assign", _core.len(added), "items to a slice of", _core.len(places))
        for k in _core.range(_core.len(places)):
            held[places[k]] = added[k]


def delete_slice(x: Any, start: Any, stop: Any, step: Any) -> None:
    held = _list_to_change(x, "__delitem__")
    places = _core.range(_core.len(held))[start:stop:step]
    _refill(held, [held[k] for k in _core.range(_core.len(held)) if k not in places])


def merge(target: Any, others: Any) -> None:
    """Adds the entries of **others."""
    if not _core._has_attribute(others, "keys"):
        _fail("TypeError", "'" + _name(others) + "' object is not a mapping")
    for key in others if _class_of(others) is None else others.keys():
        target[key] = others[key]


def mapping(x: Any) -> Any:
    return _base(x) if _is_dict(_base(x)) else {**x}


def require_hashable(x: Any) -> None:
    """Fails, for the compiler, unless an instance that the trial has made can be a key."""
    if _class_of(x).__hash__ is None or _method(x, "__hash__") is None and _kind(_base(x)) in ("list", "dict", "set"):
        _fail("TypeError", "unhashable type:", _name(x))


def on_base(function: Any, first: Any, /, *args: Any, **named: Any) -> Any:
    """Calls a method of a built-in type that was reached through the type, as in dict.update(self, x)."""
    return function(_base(first), *args, **named)


def own_method(name: str, first: Any, /, *args: Any, **named: Any) -> Any:
    """Is on_base for a method that Starlark has, such as str.lower."""
    return _core._method(first, name)(*args, **named)


def _text(x: Any, conversion: str) -> Any:
    method = _method(x, "__str__") if conversion == "s" else None
    if method is None:
        method = _method(x, "__repr__")
    if method is None:
        return _core._str(x) if conversion == "s" else _core._repr(x)
    text = _base(method(x))
    if _kind(text) != "string":
        _fail("TypeError", "__str__ and __repr__ must return a string, not", _name(text))
    return text


def field(x: Any, conversion: str, spec: str) -> Any:
    """Returns the text of {x!conversion:spec} in an f-string."""
    if conversion:
        x = _text(x, conversion)
    elif _method(x, "__format__") is not None:
        return x.__format__(spec) + ""
    elif _class_of(x) is not None:
        x = _text(x, "s") if spec == "" else _plain(x, "takes no format")
    return x if _kind(x) == "string" and spec == "" else _core._format(x, spec)


def is_tally(x: Any) -> Any:
    """Reports whether an instance that trial returns is a Counter, or a defaultdict of numbers."""
    if _kind(_base(x)) != "dict" or _method(x, "__missing__") is None:
        return False
    if not _core._has_attribute(x, "default_factory"):
        return True
    return x.default_factory is not None and _kind(x.default_factory()) in ("int", "float")


def metric_key(x: Any) -> Any:
    """Returns what an instance is called in the name of a metric. A member of an enum of numbers has its name too."""
    is_member = _core._has_attribute(_class_of(x), "__items__")
    return x.name if is_member and _kind(_base(x)) != "string" else _base(x)


def metric(x: Any) -> Any:
    """Returns what any other instance is reported as. A plain enum's member is its name, a record its fields."""
    owner = _class_of(x)
    if _core._has_attribute(owner, "__items__"):
        return x.name if _base(x) is x else _base(x)
    if _kind(_base(x)) == "tuple" and _core._has_attribute(owner, "_fields"):
        return x._asdict()
    if _base(x) is x and _core._has_attribute(owner, "__dataclass_fields__"):
        return Attributes(x).copy()
    return _base(x)
