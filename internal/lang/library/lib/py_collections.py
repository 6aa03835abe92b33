"""Python's collections."""

import collections.abc as abc  # noqa: PLR0402

from _deque import deque
from _dicts import Counter, OrderedDict, defaultdict
from _namedtuple import namedtuple

__all__ = ["Counter", "OrderedDict", "abc", "defaultdict", "deque", "namedtuple"]
