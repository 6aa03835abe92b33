"""Python's enum. A class makes its members once its body has run."""

from typing import Any

import _core
from _core import _class_of, _fields, _set_field

__all__ = ["Enum", "Flag", "IntEnum", "IntFlag", "StrEnum", "auto", "unique"]

# Every combination of so few flags is made beforehand, so that the compiler has them as constants.
_MOST_LISTED_FLAGS = 8


class auto:
    """Stands for a value that is chosen later, or for several flags that have such values."""

    def __init__(self) -> None:
        self.value: Any = None
        self.parts: Any = ()

    def __or__(self, other: Any) -> Any:
        both = auto()
        both.parts = (self, other)
        return both

    __ror__ = __or__


def _chosen(cls: Any, name: Any, value: Any, earlier: Any) -> Any:
    if _core.type(value) == "tuple":
        return tuple([_chosen(cls, name, part, earlier) for part in value])
    if not isinstance(value, auto):
        return value
    if value.parts:
        first, second = _chosen(cls, name, value.parts, earlier)
        return first | second
    if value.value is None:
        value.value = cls._generate_next_value_(name, 1, len(earlier), list(earlier))
    return value.value


def _is_member(name: Any, value: Any) -> Any:
    if name.startswith("__") or (name.startswith("_") and name.endswith("_") and len(name) > 2):
        return False
    return _core.type(value) != "function" and _core._special(_class_of(value), "__get__") is None


def _new_member(cls: Any, name: Any, value: Any) -> Any:
    args = value if _core.type(value) == "tuple" else (value,)
    plain = [native for native in (int, float, str, tuple) if issubclass(cls, native)]
    if cls._new_member_ is not None:
        member = cls._new_member_(cls, *args)
    elif plain:
        member = _core._instance(cls, value if plain[0] is tuple else plain[0](*args))
    else:
        member = _core._instance(cls)
    if "_value_" not in _fields(member):
        _set_field(member, "_value_", _core._base(member) if plain else value)
    _name(member, name)
    if _core._special(cls, "__init__") is not None:
        member.__init__(*args)
    _set_field(member, "value", member._value_)
    return member


def _name(member: Any, name: Any) -> None:
    _set_field(member, "_name_", name)
    _set_field(member, "name", name)
    _set_field(member, "value", member._value_)


def _call(cls: Any, value: Any, *more: Any, names: Any = None, start: Any = 1, **ignored: Any) -> Any:
    """Is Color(1), which finds a member, and Enum("Color", "RED GREEN"), which makes a class."""
    if not cls.__members__:
        return _new_enum(cls, value, more[0] if more else names, start)
    if more:
        value = (value, *more)
    if _class_of(value) is cls:
        return value
    return cls._with_value_(value)


def _new_enum(base: Any, title: Any, names: Any, start: Any) -> Any:
    if names is None:
        raise TypeError(f"{base.__name__} has no members")
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    values: Any = {}
    for entry in names.items() if isinstance(names, dict) else names:
        if isinstance(entry, str):
            values[entry] = base._generate_next_value_(entry, start, len(values), list(values.values()))
        else:
            values[entry[0]] = entry[1]
    return _core._new_class(title, (base,), values)


class Enum:
    _name_: Any
    _value_: Any
    __members__: Any = {}
    __items__: Any = ()
    _new_member_: Any = None
    __new__: Any = _call

    def __init_subclass__(cls: Any) -> None:
        if cls.__members__:
            raise TypeError(f"{cls.__name__} cannot extend an enum that has members")
        if "__new__" in _fields(cls):
            _set_field(cls, "_new_member_", cls.__new__)
        members: Any = {}
        distinct: Any = []
        values: Any = []
        for name in _fields(cls):
            if _is_member(name, _core._field(cls, name)):
                values.append(_chosen(cls, name, _core._field(cls, name), values))
                member = _new_member(cls, name, values[-1])
                members[name] = next((other for other in distinct if other._value_ == member._value_), member)
                if members[name] is member:
                    distinct.append(member)
                _set_field(cls, name, members[name])
        _set_field(cls, "__members__", members)
        _set_field(cls, "__items__", tuple(distinct))
        _set_field(cls, "_member_names_", [member._name_ for member in distinct])
        _set_field(cls, "__new__", _call)
        if members:
            # Finding a member must not set it up again.
            _set_field(cls, "__init__", lambda self, *args: None)

    def __class_getitem__(cls, name: Any) -> Any:
        return cls.__members__[name]

    @classmethod
    def _with_value_(cls, value: Any) -> Any:
        for member in cls.__items__:
            if member._value_ == value:
                return member
        found = cls._missing_(value)
        if found is None:
            raise ValueError(f"{value!r} is not a valid {cls.__name__}")
        return found

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @staticmethod
    def _generate_next_value_(name: Any, start: Any, count: Any, last_values: Any) -> Any:
        return max(last_values) + 1 if last_values else start

    def __repr__(self) -> Any:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> Any:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: Any) -> Any:
        return format(str(self), spec)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class _ShownAsValue:
    _value_: Any

    def __str__(self) -> Any:
        return str(self._value_)

    def __format__(self, spec: Any) -> Any:
        return format(self._value_, spec) if spec else str(self)


class IntEnum(int, _ShownAsValue, Enum):
    pass


class StrEnum(str, _ShownAsValue, Enum):
    @staticmethod
    def _generate_next_value_(name: Any, start: Any, count: Any, last_values: Any) -> Any:
        return name.lower()


def _combination(cls: Any, bits: Any) -> Any:
    for member in cls.__members__.values():
        if member._value_ == bits:
            return member
    member = _core._instance(cls, bits if issubclass(cls, int) else None)
    _set_field(member, "_value_", bits)
    _name(member, "|".join([flag._name_ for flag in cls.__items__ if flag._value_ & bits]) or None)
    return member


def _flag_operator(combine: Any) -> Any:
    def apply(self: Any, other: Any) -> Any:
        if _class_of(other) is type(self):
            return self._with_value_(combine(self._value_, other._value_))
        if issubclass(type(self), int) and isinstance(other, int):
            return self._with_value_(combine(self._value_, int(other)))
        return NotImplemented

    return apply


class Flag(Enum):
    _all_bits_: Any
    _listed_: Any

    def __init_subclass__(cls: Any) -> None:
        super().__init_subclass__()
        single = [member for member in cls.__items__ if member._value_.bit_count() == 1]
        _set_field(cls, "__items__", tuple(single))
        _set_field(cls, "_all_bits_", sum([member._value_ for member in single]))
        count = cls._all_bits_ + 1 if cls._all_bits_ < 2**_MOST_LISTED_FLAGS else 0
        _set_field(cls, "_listed_", tuple([_combination(cls, bits) for bits in range(count)]))

    @classmethod
    def _with_value_(cls, value: Any) -> Any:
        if not isinstance(value, int) or value & cls._all_bits_ != value:
            raise ValueError(f"{value!r} is not a valid {cls.__name__}")
        return cls._listed_[value] if cls._listed_ else _combination(cls, value)

    @staticmethod
    def _generate_next_value_(name: Any, start: Any, count: Any, last_values: Any) -> Any:
        return 2 ** max(last_values).bit_length() if last_values else start

    __or__ = __ror__ = _flag_operator(lambda x, y: x | y)
    __and__ = __rand__ = _flag_operator(lambda x, y: x & y)
    __xor__ = __rxor__ = _flag_operator(lambda x, y: x ^ y)

    def __invert__(self) -> Any:
        return self._with_value_(self._all_bits_ ^ self._value_)

    def __eq__(self, other: Any) -> Any:
        return _class_of(other) is type(self) and self._value_ == other._value_

    def __hash__(self) -> Any:
        return self._value_

    def __bool__(self) -> Any:
        return self._value_ != 0

    def __contains__(self, other: Any) -> Any:
        if _class_of(other) is not type(self):
            raise TypeError(f"only a {type(self).__name__} can be in a {type(self).__name__}")
        return self._value_ & other._value_ == other._value_

    def __iter__(self) -> Any:
        return (flag for flag in self.__items__ if flag._value_ & self._value_)

    def __len__(self) -> Any:
        return self._value_.bit_count()

    def __repr__(self) -> Any:
        return Enum.__repr__(self) if self._name_ else f"<{type(self).__name__}: 0>"

    def __str__(self) -> Any:
        return Enum.__str__(self) if self._name_ else f"{type(self).__name__}(0)"


class IntFlag(int, _ShownAsValue, Flag):
    pass


def unique(enumeration: Any) -> Any:
    aliases = [name for name, member in enumeration.__members__.items() if name != member.name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration.__name__}: {', '.join(aliases)}")
    return enumeration
