"""The abstract classes of collections, for annotations and isinstance. They have no methods to inherit."""

from typing import Any

import _core
from _deque import deque

__all__ = [
    "Callable", "Collection", "Container", "Generator", "Hashable", "Iterable", "Iterator", "Mapping",
    "MutableMapping", "MutableSequence", "MutableSet", "Sequence", "Set", "Sized",
]  # fmt: skip


def _abstract(name: Any, recognises: Any) -> Any:
    attributes = {"_recognises": recognises, "__class_getitem__": lambda cls, item: cls}
    return _core._new_class(name, (), attributes)


def _having(*methods: Any) -> Any:
    return lambda cls: all(hasattr(cls, name) for name in methods)


def _among(*classes: Any) -> Any:
    return lambda cls: issubclass(cls, classes)


def _is_callable(cls: Any) -> Any:
    return cls.__name__ in ("function", "method", "builtin_function_or_method", "type") or hasattr(cls, "__call__")


def _is_hashable(cls: Any) -> Any:
    if _core._special(cls, "__hash__") is not None:
        return True
    return not issubclass(cls, (list, dict, set)) and getattr(cls, "__hash__", True) is not None


def _is_mapping(cls: Any) -> Any:
    return issubclass(cls, dict) or cls.__name__ == "record"


Callable = _abstract("Callable", _is_callable)
Collection = _abstract("Collection", _having("__len__", "__iter__"))
Container = _abstract("Container", _having("__contains__"))
Generator = _abstract("Generator", lambda cls: cls.__name__ == "generator")
Hashable = _abstract("Hashable", _is_hashable)
Iterable = _abstract("Iterable", _having("__iter__"))
Iterator = _abstract("Iterator", _having("__iter__", "__next__"))
Mapping = _abstract("Mapping", _is_mapping)
MutableMapping = _abstract("MutableMapping", _among(dict))
MutableSequence = _abstract("MutableSequence", _among(list, deque))
MutableSet = _abstract("MutableSet", _among(set))
Sequence = _abstract("Sequence", _among(list, tuple, str, range, deque))
Set = _abstract("Set", _among(set, frozenset))
Sized = _abstract("Sized", _having("__len__"))
