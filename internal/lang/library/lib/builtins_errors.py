"""The exceptions. Rules can raise one, which ends the run, but cannot catch it."""

from typing import Any

import _core


class BaseException:
    args: Any

    def __new__(cls, *args: Any, **named: Any) -> Any:
        error = _core._instance(cls)
        _core._set_field(error, "args", args)
        return error

    def __init__(self, *args: Any) -> None:
        _core._set_field(self, "args", args)

    def __str__(self) -> Any:
        if not self.args:
            return ""
        return str(self.args[0] if len(self.args) == 1 else self.args)

    def __repr__(self) -> Any:
        return type(self).__name__ + "(" + ", ".join([repr(arg) for arg in self.args]) + ")"


class Exception(BaseException):
    pass


class SystemExit(BaseException):
    pass


class KeyboardInterrupt(BaseException):
    pass


class ArithmeticError(Exception):
    pass


class OverflowError(ArithmeticError):
    pass


class ZeroDivisionError(ArithmeticError):
    pass


class AssertionError(Exception):
    pass


class AttributeError(Exception):
    pass


class ImportError(Exception):
    pass


class LookupError(Exception):
    pass


class IndexError(LookupError):
    pass


class NameError(Exception):
    pass


class OSError(Exception):
    pass


class FileNotFoundError(OSError):
    pass


class TimeoutError(OSError):
    pass


class RuntimeError(Exception):
    pass


class NotImplementedError(RuntimeError):
    pass


class RecursionError(RuntimeError):
    pass


class StopIteration(Exception):
    pass


class TypeError(Exception):
    pass


class ValueError(Exception):
    pass


class Warning(Exception):
    pass


class KeyError(LookupError):
    def __str__(self) -> Any:
        return repr(self.args[0]) if len(self.args) == 1 else BaseException.__str__(self)
