"""What builtins offers, and which of its classes stand for the built-in types."""

from typing import Any

import _core
from _operators import NotImplemented, classmethod, object, property, staticmethod
from builtins_iteration import generator
from builtins_objects import NoneType, _State, builtin_function_or_method, function, method, module, record

# By the names that Starlark gives the types.
TYPES: Any = {
    "NoneType": NoneType,
    "bool": bool,
    "builtin_function_or_method": builtin_function_or_method,
    "dict": dict,
    "float": float,
    "function": function,
    "generator": generator,
    "int": int,
    "list": list,
    "method": method,
    "module": module,
    "range": range,
    "record": record,
    "set": set,
    "state": _State,
    "string": str,
    "tally": dict,
    "tuple": tuple,
    "type": type,
}


def _set_item(self: Any, key: Any, item: Any) -> None:
    self[key] = item


def _delete_item(self: Any, key: Any) -> None:
    del self[key]


def _share(classes: Any, **methods: Any) -> None:
    for cls in classes:
        for name in methods:
            _core._set_field(cls, name, methods[name])


# The operators do not use these. They serve calls by name, such as super().__setitem__(key, item).
_share(
    (str, list, tuple, range, dict, set),
    __len__=lambda self: len(self),
    __iter__=lambda self: iter(self),
    __contains__=lambda self, item: item in self,
)
_share((str, list, tuple, range, dict), __getitem__=lambda self, key: self[key])
_share((list, dict), __setitem__=_set_item, __delitem__=_delete_item)
_share((list, dict, set), __repr__=_core._repr)
_share(
    (int, float, str, list, tuple, dict, set),
    __eq__=lambda self, other: self == _core._base(other),
    __ne__=lambda self, other: self != _core._base(other),
)
_share((int, float, str, tuple), __hash__=lambda self: hash(self))
_share((int, float, str, list, tuple), __add__=lambda self, other: self + _core._base(other))
_share((int, float), __sub__=lambda self, other: self - _core._base(other))

__all__ = [
    "ArithmeticError", "AssertionError", "AttributeError", "BaseException", "Exception", "FileNotFoundError",
    "ImportError", "IndexError", "KeyError", "KeyboardInterrupt", "LookupError", "NameError", "NotImplemented",
    "NotImplementedError", "OSError", "OverflowError", "RecursionError", "RuntimeError", "StopIteration",
    "SystemExit", "TimeoutError", "TypeError", "ValueError", "Warning", "ZeroDivisionError", "abs", "all", "any",
    "ascii", "bin", "bool", "bytes", "callable", "chr", "classmethod", "delattr", "dict", "dir", "divmod",
    "enumerate", "filter", "float", "format", "frozenset", "getattr", "hasattr", "hash", "hex", "id", "int",
    "isinstance", "issubclass", "iter", "len", "list", "map", "max", "min", "next", "object", "oct", "ord", "pow",
    "print", "property", "range", "repr", "reversed", "round", "set", "setattr", "sorted", "staticmethod", "str",
    "sum", "tuple", "type", "vars", "zip",
]  # fmt: skip
