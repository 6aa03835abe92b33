"""Python's copy. A table's row cannot change, so its copy is a state with the same fields."""

from typing import Any

import _core
from _core import _base, _class_of, _special

__all__ = ["copy", "deepcopy"]

_CONTAINERS = ("list", "dict", "tally", "set")


def _field_values(x: Any) -> Any:
    return {name: getattr(x, name) for name in (x if _core.type(x) == "record" else _core.dir(x))}


def _refuse_iterator(x: Any) -> None:
    if _core.type(x) == "generator":
        raise TypeError("cannot copy an iterator; make a list of it first")


def _blank(cls: Any, base: Any) -> Any:
    """An instance with no base stands as its own. The compiler knows that from its type, but not from `is`."""
    return _core._instance(cls, None if _core.type(base) == "object" else base)


def copy(x: Any) -> Any:
    _refuse_iterator(x)
    cls = _class_of(x)
    if _special(cls, "__copy__") is not None:
        return x.__copy__()
    if _core.type(x) in ("record", "state"):
        return _core.state(**_field_values(x))
    base = _base(x).copy() if _core.type(_base(x)) in _CONTAINERS else _base(x)
    if cls is None:
        return base
    twin = _blank(cls, base)
    for name in _core._fields(x):
        _core._set_field(twin, name, _core._field(x, name))
    return twin


class _Memo:
    """Pairs each object that has been copied with its copy, so that what was shared stays shared."""

    def __init__(self) -> None:
        self.pairs: Any = []


def deepcopy(x: Any, memo: Any = None) -> Any:
    if _core.type(x) == "record":
        x = copy(x)
    return _deep(x, memo if isinstance(memo, _Memo) else _Memo())


def _deep(x: Any, memo: Any) -> Any:
    _refuse_iterator(x)
    kind = _core.type(x)
    if kind == "tuple":
        return tuple([_deep(item, memo) for item in x])
    if kind == "method":
        return _core._bind(x.__func__, _deep(x.__self__, memo))
    if kind not in (*_CONTAINERS, "object", "state"):
        return x
    for original, twin in memo.pairs:
        if original is x:
            return twin
    if _special(_class_of(x), "__deepcopy__") is not None:
        twin = x.__deepcopy__(memo)
        memo.pairs.append((x, twin))
        return twin
    twin = _empty_twin(x, memo)
    memo.pairs.append((x, twin))
    _fill(twin, x, memo)
    return twin


def _empty_twin(x: Any, memo: Any) -> Any:
    if _core.type(x) == "state":
        return copy(x)
    base = _base(x)
    if _core.type(base) in _CONTAINERS:
        base = _core.tally() if _core.type(base) == "tally" else type(base)()
    elif _core.type(base) == "tuple":
        base = _deep(base, memo)
    return base if _class_of(x) is None else _blank(_class_of(x), base)


def _fill(twin: Any, x: Any, memo: Any) -> None:
    source, target = _base(x), _base(twin)
    if _core.type(source) == "list":
        for item in source:
            target.append(_deep(item, memo))
    elif _core.type(source) == "set":
        for item in source:
            target.add(_deep(item, memo))
    elif _core.type(source) in ("dict", "tally"):
        for key in source:
            target[_deep(key, memo)] = _deep(source[key], memo)
    elif _core.type(source) == "state":
        for name in _core.dir(source):
            setattr(target, name, _deep(getattr(source, name), memo))
    if _class_of(x) is not None:
        for name in _core._fields(x):
            _core._set_field(twin, name, _deep(_core._field(x, name), memo))
