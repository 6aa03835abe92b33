"""The part of Python's types that rules use."""

from typing import Any

import _core

__all__ = ["NoneType", "SimpleNamespace"]

NoneType = type(None)


class SimpleNamespace:
    def __init__(self, /, **named: Any) -> None:
        for name in named:
            _core._set_field(self, name, named[name])

    def __repr__(self) -> Any:
        label = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return _core._repr_fields(self, label, _core._fields(self))

    def __eq__(self, other: Any) -> Any:
        return _contents(self) == _contents(other) if isinstance(other, SimpleNamespace) else NotImplemented


def _contents(x: Any) -> Any:
    return {name: _core._field(x, name) for name in _core._fields(x)}
