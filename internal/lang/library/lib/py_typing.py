"""Python's typing. Apart from NamedTuple its names do nothing, since annotations are never evaluated."""

import collections.abc as abstract

import _core
from _namedtuple import NamedTuple

__all__ = [
    "TYPE_CHECKING", "AbstractSet", "Annotated", "Any", "Callable", "ClassVar", "Collection", "Container", "Counter",
    "DefaultDict", "Deque", "Dict", "Final", "FrozenSet", "Generator", "Generic", "Hashable", "Iterable", "Iterator",
    "List", "Literal", "Mapping", "MutableMapping", "MutableSequence", "MutableSet", "NamedTuple", "Never", "NewType",
    "NoReturn", "NotRequired", "Optional", "OrderedDict", "Protocol", "Required", "Self", "Sequence", "Set", "Sized",
    "Tuple", "Type", "TypeAlias", "TypeVar", "TypedDict", "Union", "assert_never", "cast", "final", "overload",
    "override",
]  # fmt: skip

TYPE_CHECKING = False


class _Form:
    """Can be written wherever a type can, as in Row = Optional[int] | str."""

    def __init__(self, *args: object, **named: object) -> None:
        pass

    def __getitem__(self, item: object) -> "_Form":
        return self

    __or__ = __ror__ = __getitem__


Annotated = Any = ClassVar = Final = Literal = Never = NoReturn = NotRequired = Required = Self = _Form()
Counter = DefaultDict = Deque = Optional = OrderedDict = TypeAlias = Union = _Form()
TypeVar = _Form

Dict, FrozenSet, List, Set, Tuple, Type = dict, frozenset, list, set, tuple, type
Callable, Collection, Container = abstract.Callable, abstract.Collection, abstract.Container
Generator, Iterable, Iterator = abstract.Generator, abstract.Iterable, abstract.Iterator
Mapping, MutableMapping = abstract.Mapping, abstract.MutableMapping
Sequence, MutableSequence = abstract.Sequence, abstract.MutableSequence
AbstractSet, MutableSet, Hashable, Sized = abstract.Set, abstract.MutableSet, abstract.Hashable, abstract.Sized


class Generic:
    def __class_getitem__(cls, item: object) -> object:
        return cls


class Protocol(Generic):
    pass


class TypedDict:
    def __new__(cls, /, *args: object, **named: object) -> "TypedDict":
        return _core._new_class(args[0], (cls,), {}) if cls is TypedDict else _dict(*args, **named)


_dict: "type" = dict


def _same(x: object) -> object:
    return x


final = overload = override = _same


def NewType(name: str, tp: object) -> object:
    return _same


def cast(typ: object, val: object) -> object:
    return val


def assert_never(arg: object, /) -> None:
    raise AssertionError(f"expected code to be unreachable, but got: {arg!r}")
