"""Python's itertools, without tee."""

from typing import Any

import _core
from _core import _stop

__all__ = [
    "accumulate", "batched", "chain", "combinations", "combinations_with_replacement", "compress", "count", "cycle",
    "dropwhile", "filterfalse", "groupby", "islice", "pairwise", "permutations", "product", "repeat", "starmap",
    "takewhile", "zip_longest",
]  # fmt: skip

_ABSENT: Any = object()


def _endless() -> Any:
    return iter(lambda: None, _ABSENT)


def count(start: Any = 0, step: Any = 1) -> Any:
    following = start

    def advance() -> Any:
        nonlocal following
        current, following = following, following + step
        return current

    return (advance() for _ in _endless())


def repeat(object: Any, times: Any = None) -> Any:
    return (object for _ in (_endless() if times is None else range(times)))


def cycle(iterable: Any, /) -> Any:
    if _core.type(iterable) in ("tuple", "string", "range"):
        return (iterable[k % len(iterable)] for k in count() if iterable or _stop())
    source, seen, at = iter(iterable), [], -1

    def advance() -> Any:
        nonlocal at
        at += 1
        for item in source:
            seen.append(item)
            break
        return len(seen) > 0

    return (seen[at % len(seen)] for _ in _endless() if advance() or _stop())


class chain:
    def __new__(cls, *iterables: Any) -> Any:
        return chain.from_iterable(iterables)

    @staticmethod
    def from_iterable(iterables: Any, /) -> Any:
        return (item for iterable in iterables for item in iterable)


def islice(iterable: Any, first: Any, /, *others: Any) -> Any:
    start, stop, step = (first, *others, None)[:3] if others else (0, first, 1)
    start, step = start or 0, 1 if step is None else step
    if start < 0 or step < 1 or (stop is not None and stop < 0):
        raise ValueError("islice() needs a start and a stop that are not negative, and a positive step")
    # Zip asks the positions first, so that it takes no item past the last.
    positions = count() if stop is None else range(max(start, stop))
    return (item for at, item in zip(positions, iterable) if at >= start and (at - start) % step == 0)


def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
    total: Any
    first = True

    def add(item: Any) -> Any:
        nonlocal total, first
        total = item if first else total + item if func is None else func(total, item)
        first = False
        return total

    return (add(item) for item in (iterable if initial is None else chain.from_iterable(((initial,), iterable))))


def takewhile(predicate: Any, iterable: Any, /) -> Any:
    return (item for item in iterable if predicate(item) or _stop())


def dropwhile(predicate: Any, iterable: Any, /) -> Any:
    begun = False
    return (item for item in iterable if (begun := begun or not predicate(item)))


def filterfalse(predicate: Any, iterable: Any, /) -> Any:
    return (item for item in iterable if not (item if predicate is None else predicate(item)))


def compress(data: Any, selectors: Any) -> Any:
    return (item for item, selected in zip(data, selectors) if selected)


def starmap(function: Any, iterable: Any, /) -> Any:
    return (function(*args) for args in iterable)


def pairwise(iterable: Any, /) -> Any:
    latest: Any
    earlier: Any
    first = True

    def shift(item: Any) -> Any:
        nonlocal earlier, latest, first
        has_pair = not first
        earlier, latest, first = item if first else latest, item, False
        return has_pair

    return ((earlier, latest) for item in iterable if shift(item))


def batched(iterable: Any, n: Any) -> Any:
    if n < 1:
        raise ValueError("n must be at least one")
    source = iter(iterable)
    return iter(lambda: tuple(islice(source, n)), ())


def zip_longest(*iterables: Any, fillvalue: Any = None) -> Any:
    sources = [iter(iterable) for iterable in iterables]
    rows = ([next(source, _ABSENT) for source in sources] for _ in _endless())
    rows = takewhile(lambda row: any(item is not _ABSENT for item in row), rows)
    return (tuple([fillvalue if item is _ABSENT else item for item in row]) for row in rows)


class _Grouper:
    """Holds the item that has been read but not given out, with its key and the number of its group."""

    def __init__(self, iterable: Any, key: Any) -> None:
        self.source, self.rank = iter(iterable), key
        self.item = self.key = _ABSENT
        self.held = False
        self.group = self.opened = 0

    def peek(self) -> Any:
        if self.held:
            return True
        for item in self.source:
            key = item if self.rank is None else self.rank(item)
            if self.group == 0 or not (key is self.key or key == self.key):
                self.key, self.group = key, self.group + 1
            self.item, self.held = item, True
            break
        return self.held

    def take(self) -> Any:
        self.held = False
        return self.item

    def open_next(self) -> Any:
        while self.peek() and self.group == self.opened:
            self.take()
        self.opened += 1
        return self.held

    def members(self) -> Any:
        own = self.group
        return (
            self.take() for _ in _endless() if (self.opened == own and self.peek() and self.group == own) or _stop()
        )


def groupby(iterable: Any, key: Any = None) -> Any:
    grouper = _Grouper(iterable, key)
    return ((grouper.key, grouper.members()) for _ in _endless() if grouper.open_next() or _stop())


def product(*iterables: Any, repeat: Any = 1) -> Any:
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    # A row's number has a digit for each pool, and a step of that digit is worth so many rows.
    places: Any = []
    rows = 1
    for pool in ([tuple(iterable) for iterable in iterables] * repeat)[::-1]:
        places.insert(0, (pool, rows))
        rows *= len(pool)
    return (tuple([pool[row // worth % len(pool)] for pool, worth in places]) for row in range(rows))


def _selections(pool: Any, r: Any, candidates: Any) -> Any:
    """Gives the tuples of r items. Candidates lists the positions that may follow those chosen so far."""
    if r < 0:
        raise ValueError("r must be non-negative")
    rows: Any = [()]
    for _ in range(r):
        rows = [(*row, k) for row in rows for k in candidates(row)]
    return (tuple([pool[k] for k in row]) for row in rows)


def permutations(iterable: Any, r: Any = None) -> Any:
    pool = tuple(iterable)
    r = len(pool) if r is None else r
    positions = range(len(pool) if r <= len(pool) else 0)
    return _selections(pool, r, lambda row: [k for k in positions if k not in row])


def combinations(iterable: Any, r: Any) -> Any:
    pool = tuple(iterable)
    return _selections(pool, r, lambda row: range(row[-1] + 1 if row else 0, len(pool) - r + len(row) + 1))


def combinations_with_replacement(iterable: Any, r: Any) -> Any:
    pool = tuple(iterable)
    return _selections(pool, r, lambda row: range(row[-1] if row else 0, len(pool)))
