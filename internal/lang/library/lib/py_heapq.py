"""Python's heapq. A heap's items lie where Python would put them."""

from typing import Any

import _core

__all__ = ["heapify", "heappop", "heappush", "heappushpop", "heapreplace", "merge", "nlargest", "nsmallest"]


def _list_of(heap: Any) -> Any:
    if _core.type(_core._base(heap)) != "list":
        raise TypeError("a heap must be a list")
    return _core._base(heap)


def _sink(heap: Any, at: Any, item: Any) -> None:
    """Puts an item at a place or below it, and under any that it ties with."""
    size = _core.len(heap)
    child = 2 * at + 1
    while child < size:
        least = heap[child]
        if child + 1 < size:
            right = heap[child + 1]
            if not least < right:
                child, least = child + 1, right
        if item < least:
            break
        heap[at] = least
        at, child = child, 2 * child + 1
    heap[at] = item


def heappush(heap: Any, item: Any, /) -> None:
    heap = _list_of(heap)
    at = _core.len(heap)
    heap.append(item)
    stored = heap[at]  # compiled, storing a tuple copies it, and this is the copy
    while at > 0:
        above = (at - 1) // 2
        parent = heap[above]
        if not item < parent:
            break
        heap[at] = parent
        at = above
    heap[at] = stored


def heappop(heap: Any, /) -> Any:
    heap = _list_of(heap)
    least = heap[0]
    last = heap.pop()
    if heap:
        _sink(heap, 0, last)
    return least


def heapreplace(heap: Any, item: Any, /) -> Any:
    heap = _list_of(heap)
    least = heap[0]
    _sink(heap, 0, item)
    return least


def heappushpop(heap: Any, item: Any, /) -> Any:
    return heapreplace(heap, item) if _list_of(heap) and heap[0] < item else item


def heapify(heap: Any, /) -> None:
    heap = _list_of(heap)
    for at in range(len(heap) // 2 - 1, -1, -1):
        _sink(heap, at, heap[at])


def nsmallest(n: Any, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key)[:n] if n > 0 else []


def nlargest(n: Any, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


def merge(*iterables: Any, key: Any = None, reverse: Any = False) -> Any:
    """Takes the best of the iterables' first items, again and again. It reads them all at once."""
    queues = [list(iterable) for iterable in iterables]
    best = max if reverse else min

    def rank(queue: Any) -> Any:
        return queue[0] if key is None else key(queue[0])

    count = sum(len(queue) for queue in queues)
    return (best([queue for queue in queues if queue], key=rank).pop(0) for _ in range(count))
