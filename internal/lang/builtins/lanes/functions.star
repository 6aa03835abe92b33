# Functions of iterables.

ABSENT = state()  # the default of a parameter for which None means something

def require(condition):
    if not condition:
        fail()

def require_function(f):
    require(type(f) == "function" or type(f) == "builtin_function_or_method")

def builtin_list(_items):
    result = []
    _extend(result, _items)
    return result

def builtin_sum(iterable, start = 0):
    total = _count(start)
    for item in iterable:
        total = total + _count(item)
    return total

def builtin_any(_items):
    found = False
    for item in _items:
        found = found or bool(item)
    return found

def builtin_all(_items):
    held = True
    for item in _items:
        held = held and bool(item)
    return held

# With no items, reading best fails.
def extreme(args, key, better, beats):
    if key is not ABSENT:
        require_function(key)
    first = True
    for item in args[0] if len(args) == 1 else args:
        if key is ABSENT:
            best = item if first else better(best, item)
        else:
            score = key(item)
            if first or beats(score, best_score):
                best, best_score = item, score
        first = False
    return best

def builtin_min(*_args, key = ABSENT):
    return extreme(_args, key, min, lambda x, y: x < y)

def builtin_max(*_args, key = ABSENT):
    return extreme(_args, key, max, lambda x, y: x > y)

def builtin_sorted(iterable, key = ABSENT, reverse = False):
    require(type(reverse) == "bool")
    items = builtin_list(iterable)
    if key is ABSENT:
        return _sorted(items, items, reverse)
    require_function(key)
    return _sorted(items, [key(item) for item in iterable], reverse)

# For long lists whose keys do not come down to numbers.
def merge_sorted(items, keys, reverse):
    n = len(items)
    order, spare, width = builtin_list(range(n)), builtin_list(range(n)), 1
    while width < n:
        for start in range(0, n, 2 * width):
            middle, end = min(start + width, n), min(start + 2 * width, n)
            left, right = start, middle
            for k in range(start, end):
                if left == middle or right < end and sorts_sooner(keys[order[right]], keys[order[left]], reverse):
                    spare[k] = order[right]
                    right += 1
                else:
                    spare[k] = order[left]
                    left += 1
        order, spare, width = spare, order, 2 * width
    return [items[k] for k in order]

def sorts_sooner(x, y, reverse):
    return y < x if reverse else x < y

def builtin_reversed(_items):
    return builtin_list(_items)[::-1]

def builtin_enumerate(_items, _start = 0):
    result, index = [], _whole(_start)
    for item in _items:
        _append(result, (index, item))
        index += 1
    return result

def indexable(items):
    return items if type(items) in ("list", "tuple", "range") else builtin_list(items)

def builtin_zip(*_iterables):
    lists = [indexable(items) for items in _iterables]
    count = min([len(items) for items in lists])
    return [tuple([items[k] for items in lists]) for k in range(count)]

def builtin_getattr(_x, _name, _default):
    return getattr(_x, _name) if hasattr(_x, _name) else _default

def string_join(separator, parts):
    text, first = "", True
    for part in parts:
        require(type(part) == "string")
        text = part if first else text + separator + part
        first = False
    return text

