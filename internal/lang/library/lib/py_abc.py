"""Python's abc."""

from typing import Any

import _core

__all__ = ["ABC", "abstractmethod"]


class abstractmethod:
    """Marks a function, and otherwise behaves as it does."""

    def __init__(self, function: Any) -> None:
        self.function = function

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self.function if instance is None else _core._bind(self.function, instance)

    def __call__(self, *args: Any, **named: Any) -> Any:
        return self.function(*args, **named)


def _is_abstract(member: Any) -> Any:
    if isinstance(member, (property, staticmethod, classmethod)):
        return any(isinstance(_core._field(member, name), abstractmethod) for name in _core._fields(member))
    return isinstance(member, abstractmethod)


class ABC:
    __abstractmethods__: Any = ()

    def __init_subclass__(cls) -> None:
        members = {name: _core._field(owner, name) for owner in cls.__mro__[::-1] for name in _core._fields(owner)}
        cls.__abstractmethods__ = tuple(sorted([name for name in members if _is_abstract(members[name])]))
        super().__init_subclass__()

    def __new__(cls, /, *args: Any, **named: Any) -> Any:
        if cls.__abstractmethods__:
            missing = ", ".join(cls.__abstractmethods__)
            raise TypeError(f"can't instantiate abstract class {cls.__name__} without an implementation for {missing}")
        if issubclass(cls, (list, dict, set, tuple, str, int, float)):
            return super().__new__(cls, *args, **named)
        if (args or named) and _core._special(cls, "__init__") is None:
            raise TypeError(f"{cls.__name__}() takes no arguments")
        return _core._instance(cls)
