"""Types, attributes and the text of objects."""

from typing import Any

import _core
from _core import _base, _class_of, _special
from _operators import object
from builtins_names import TYPES

_kind = _core.type

# The types that read as a dict does.
_MAPPINGS = ("dict", "tally", "record")

# The default of a parameter for which None means something.
_ABSENT: Any = object()


def _class_for(x: Any) -> Any:
    own = _class_of(x)
    if own is not None:
        return own
    return TYPES.get(_kind(x), object)


def _type_name(x: Any) -> Any:
    return _class_for(x).__name__


def _made(cls: Any, native: Any, value: Any) -> Any:
    """Finishes the __new__ of a built-in type, which cls is or inherits from."""
    return value if cls is native else _core._instance(cls, value)


class type:
    def __new__(cls, x: Any, bases: Any = None, attributes: Any = None, /) -> Any:
        if bases is None:
            return _class_for(x)
        return _core._new_class(x, bases, attributes)


class NoneType:
    def __new__(cls) -> Any:
        return None


class function:
    pass


class method:
    pass


class builtin_function_or_method:
    pass


class module:
    pass


class record:
    pass


class _State:
    pass


def issubclass(cls: Any, wanted: Any, /) -> Any:
    if _kind(cls) != "type":
        raise TypeError("issubclass() arg 1 must be a class")
    if _kind(wanted) == "tuple":
        for one in wanted:
            if issubclass(cls, one):
                return True
        return False
    if _kind(wanted) != "type":
        raise TypeError("isinstance() arg 2 must be a type, a tuple of types, or a union")
    if wanted in cls.__mro__:
        return True
    # An abstract class such as Sequence knows its kind by other signs.
    return "_recognises" in _core._fields(wanted) and wanted._recognises(cls)


def isinstance(x: Any, wanted: Any, /) -> Any:
    return issubclass(_class_for(x), wanted)


def callable(x: Any, /) -> Any:
    if _kind(x) in ("function", "method", "builtin_function_or_method", "type"):
        return True
    return _special(_class_of(x), "__call__") is not None


def getattr(x: Any, name: Any, default: Any = _ABSENT, /) -> Any:
    if default is _ABSENT:
        return _core._attribute(x, name)
    return _core._attribute(x, name, default)


def hasattr(x: Any, name: Any, /) -> Any:
    return _core._has_attribute(x, name)


def setattr(x: Any, name: Any, value: Any, /) -> None:
    _core._set_attribute(x, name, value)


def delattr(x: Any, name: Any, /) -> None:
    x.__delattr__(name)


def vars(x: Any, /) -> Any:
    if _kind(x) in ("record", "state"):
        return {name: _core.getattr(x, name) for name in (x if _kind(x) == "record" else _core.dir(x))}
    if _kind(x) not in ("object", "type"):
        raise TypeError("vars() argument must have __dict__ attribute")
    return x.__dict__


def dir(x: Any, /) -> Any:
    if _kind(x) not in ("record", "state"):
        raise NotImplementedError("dir() lists only a row or a group of parameters; for an object, use vars(x)")
    return _core.dir(x)


def id(x: Any, /) -> Any:
    raise NotImplementedError("id() would differ from run to run; compare with `is`, or give each object a number")


def hash(x: Any, /) -> Any:
    method = _special(_class_of(x), "__hash__")
    if method is not None:
        return method(x)
    plain = _base(x)
    if _kind(plain) in ("int", "bool") or (_kind(plain) == "float" and plain % 1 == 0):
        size = _core._int(abs(plain)) % (2**61 - 1)
        return size if plain >= 0 else -2 if size == 1 else -size
    return _core._hash(x)


def len(x: Any, /) -> Any:
    return _core._length(x)


def _checked_text(text: Any, method: Any) -> Any:
    if _kind(_base(text)) != "string":
        raise TypeError(f"{method} returned non-string (type {_type_name(text)})")
    return _base(text)


def repr(x: Any, /) -> Any:
    method = _special(_class_of(x), "__repr__")
    if method is not None:
        return _checked_text(method(x), "__repr__")
    return _core._repr(x)


def ascii(x: Any, /) -> Any:
    return _core._ascii(x)


def _text(x: Any) -> Any:
    method = _special(_class_of(x), "__str__")
    if method is not None:
        return _checked_text(method(x), "__str__")
    if _kind(_base(x)) == "string":
        return _base(x)
    return repr(x)


def format(x: Any, spec: Any = "", /) -> Any:
    method = _special(_class_of(x), "__format__")
    if method is not None:
        return _checked_text(method(x, spec), "__format__")
    if spec == "":
        return _text(x)
    return _core._format(_base(x), spec)


def print(*parts: Any, sep: Any = " ", end: Any = "\n", file: Any = None, flush: Any = False) -> None:
    """Each call is a line of a replay's story, whatever its end."""
    _core.print(*[_text(part) for part in parts], sep=" " if sep is None else sep)


def bytes(*args: Any) -> Any:
    raise NotImplementedError("Python rules have no bytes; use a string, or a list of ints")
