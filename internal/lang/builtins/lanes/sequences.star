# Methods and operators of lists, tuples and ranges.

def list_append(items, item):
    _append(items, item)

def list_extend(items, more):
    _extend(items, more)

def list_insert(items, index, item):
    _insert(items, index, item)

def list_pop(items, index = -1):
    return _pop(items, index)

def list_clear(items):
    _clear(items)

def list_index(items, item, start = None, end = None):
    first, index = 0, 0
    if start is not None or end is not None:
        first = slice_bound(start, len(items), 0, 0, len(items))
        items = items[start:end]
    found = _find(items, item)
    if found is not None:
        require(found >= 0)
        return first + found
    for other in items:
        if other == item:
            return first + index
        index += 1
    fail()

def place_of(items, item):
    found = _find(items, item)
    if found is not None:
        return found
    place, index = -1, 0
    for other in items:
        if place < 0 and other == item:
            place = index
        index += 1
    return place

def list_remove(items, item):
    _pop(items, list_index(items, item))

def insert_by_shifting(items, index, item):
    n = len(items)
    at = slice_bound(index, n, 0, 0, n)
    _append(items, item)
    for k in range(n, 0, -1):
        if k > at:
            items[k] = items[k - 1]
    items[at] = item

def clear_by_popping(items):
    for _ in range(len(items)):
        _pop(items, -1)

def slice_bound(index, n, default, lowest, highest):
    if index is None:
        return default
    return min(max(index + n if index < 0 else index, lowest), highest)

def slice_indexes(n, start, end, step):
    if step > 0:
        return range(slice_bound(start, n, 0, 0, n), slice_bound(end, n, n, 0, n), step)
    return range(slice_bound(start, n, n - 1, -1, n - 1), slice_bound(end, n, -1, -1, n - 1), step)

def sliced(items, start, end, step):
    return [items[k] for k in slice_indexes(len(items), start, end, step)]

def short_slice(items, start, end):
    result, n = [], len(items)
    for k in range(start, end):
        if k >= n:
            break
        _append(result, items[k])
    return result

# Only its text would tell the result from the interpreter's, and that of a _range is never compiled.
def sliced_range(numbers, start, end, step):
    indexes = slice_indexes(len(numbers), start, end, step)
    if len(indexes) == 0:
        return _range(0, 0, 1)
    first = numbers[indexes[0]]
    stride = numbers[indexes[1]] - first if len(indexes) > 1 else 1
    return _range(first, first + stride * len(indexes), stride)

def joined_lists(first, second):
    result = builtin_list(first)
    _extend(result, second)
    return result

def joined_tuples(first, second):
    return tuple(joined_lists(first, second))

def repeated_list(items, times):
    result = []
    for _ in range(_within(_whole(times), -1 << 31, 1 << 18)):
        _extend(result, items)
    return result

# For a list on the heap, where copying many items at once is far faster than appending each.
def repeated_by_doubling(items, times):
    total = len(items) * max(_within(_whole(times), -1 << 31, 1 << 18), 0)
    result = items[:min(total, len(items))]
    while len(result) < total:
        _extend(result, result[:min(total - len(result), len(result))])
    return result

def repeated_tuple(items, times):
    return tuple(repeated_list(items, times))

def sequence_has(items, item):
    for other in items:
        if other == item:
            return True
    return False

def range_has(numbers, n):
    if len(numbers) < 2:
        return len(numbers) == 1 and numbers[0] == n
    step = numbers[1] - numbers[0]
    k = (n - numbers[0]) // step
    return (n - numbers[0]) % step == 0 and 0 <= k and k < len(numbers)

def equal_sequences(x, y):
    if len(x) != len(y):
        return False
    for k in range(min(len(x), len(y))):
        if x[k] != y[k]:
            return False
    return True

def ordered_sequences(x, y, or_equal):
    for k in range(min(len(x), len(y))):
        a, b = x[k], y[k]
        if a != b:
            return a <= b if or_equal else a < b
    return len(x) <= len(y) if or_equal else len(x) < len(y)


def identical_tuples(x, y):
    return len(x) == len(y) and all([x[k] is y[k] for k in range(min(len(x), len(y)))])
