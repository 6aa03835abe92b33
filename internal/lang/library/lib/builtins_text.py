"""Strings."""

from typing import Any

import _core
from _core import _base
from _operators import staticmethod
from builtins_objects import _kind, _made, _text, _type_name

chr = _core._chr
ord = _core._ord


def _piece(x: Any) -> Any:
    if _kind(_base(x)) != "string":
        raise TypeError(f"join() needs strings, not {_type_name(x)}; convert each with str(x)")
    return _base(x)


class str:
    def __new__(cls, object: Any = "") -> Any:
        return _made(cls, str, _text(object))

    capitalize = _core._str_capitalize
    casefold = _core._str_casefold
    center = _core._str_center
    count = _core._str_count
    endswith = _core._str_endswith
    expandtabs = _core._str_expandtabs
    find = _core._str_find
    index = _core._str_index
    isalnum = _core._str_isalnum
    isalpha = _core._str_isalpha
    isascii = _core._str_isascii
    isdecimal = _core._str_isdecimal
    isdigit = _core._str_isdigit
    isidentifier = _core._str_isidentifier
    islower = _core._str_islower
    isnumeric = _core._str_isnumeric
    isprintable = _core._str_isprintable
    isspace = _core._str_isspace
    istitle = _core._str_istitle
    isupper = _core._str_isupper
    ljust = _core._str_ljust
    lower = _core._str_lower
    lstrip = _core._str_lstrip
    partition = _core._str_partition
    removeprefix = _core._str_removeprefix
    removesuffix = _core._str_removesuffix
    replace = _core._str_replace
    rfind = _core._str_rfind
    rindex = _core._str_rindex
    rjust = _core._str_rjust
    rpartition = _core._str_rpartition
    rsplit = _core._str_rsplit
    rstrip = _core._str_rstrip
    split = _core._str_split
    splitlines = _core._str_splitlines
    startswith = _core._str_startswith
    strip = _core._str_strip
    swapcase = _core._str_swapcase
    title = _core._str_title
    upper = _core._str_upper
    zfill = _core._str_zfill
    format = _core._format_text

    def format_map(self, mapping: Any, /) -> Any:
        return _core._format_text(self, **mapping)

    def join(self, iterable: Any, /) -> Any:
        return _core._method(self, "join")([_piece(item) for item in iterable])

    def translate(self: Any, table: Any, /) -> Any:
        found = [table.get(ord(character), character) for character in self]
        return "".join([chr(x) if _kind(x) == "int" else x for x in found if x is not None])

    @staticmethod
    def maketrans(old: Any, new: Any = None, dropped: Any = "", /) -> Any:
        if new is None:
            return {ord(key) if _kind(key) == "string" else key: old[key] for key in old}
        if len(old) != len(new):
            raise ValueError("the first two maketrans arguments must have equal length")
        table: Any = {ord(old[k]): ord(new[k]) for k in range(len(old))}
        for character in dropped:
            table[ord(character)] = None
        return table
