# Methods and operators of dicts and sets. Records share those that change nothing.

def builtin_dict(*_sources, **named):
    result = {}
    require(len(_sources) < 2)
    dict_update(result, *_sources, **named)
    return result

def builtin_tally(*_sources, **named):
    result = _tally()
    require(len(_sources) < 2)
    dict_update(result, *_sources, **named)
    return result

def dict_update(_d, _pairs = (), **named):
    _unfrozen(_d)
    for key, item in dict_items(_pairs) if type(_pairs) in ("dict", "record", "tally") else _pairs:
        _d[key] = item
    for key in named:
        _d[key] = named[key]

def joined_dicts(first, second):
    require(type(first) == "dict" and type(second) == "dict")
    result = builtin_dict(first)
    dict_update(result, second)
    return result

def dict_keys(d):
    return builtin_list(d)

def dict_values(d):
    return [d[key] for key in d]

def dict_items(d):
    return [(key, d[key]) for key in d]

def dict_get(d, key, default = None):
    return _get(d, key, default)

def dict_setdefault(d, key, default = None):
    if key not in d:
        d[key] = default
    return d[key]

def dict_pop(d, key, default = ABSENT):
    item = _item(d, key) if default is ABSENT else _get(d, key, default)
    _forget(d, key)
    return item

def dict_popitem(d):
    key = builtin_list(d)[0]
    return key, dict_pop(d, key)

def dict_clear(d):
    _unfrozen(d)
    for key in builtin_list(d):
        _forget(d, key)

def equal_dicts(x, y):
    return type(x) == type(y) and len(x) == len(y) and all([key in y and x[key] == y[key] for key in x])

def builtin_set(_items):
    result = set()
    set_update(result, _items)
    return result

def set_add(s, item):
    _add(s, item)

def set_update(s, *iterables):
    for items in iterables:
        for item in items:
            _add(s, item)

def set_discard(s, item):
    _forget(s, item)

def set_remove(s, item):
    require(item in s)
    _forget(s, item)

def set_pop(s):
    item = builtin_list(s)[0]
    _forget(s, item)
    return item

def set_clear(s):
    dict_clear(s)

def set_union(s, *iterables):
    result = builtin_set(s)
    set_update(result, *iterables)
    return result

# Its order is the second's, as in the interpreter.
def set_intersection(s, items):
    return builtin_set([item for item in items if item in s])

def set_difference(s, items):
    result = builtin_set(s)
    for item in items:
        _forget(result, item)
    return result

def set_symmetric_difference(s, items):
    result = builtin_set(s)
    for item in items:
        if item in result:
            _forget(result, item)
        else:
            _add(result, item)
    return result

def set_issubset(s, items):
    others = builtin_list(items)
    return all([item in others for item in s])

def set_issuperset(s, items):
    return all([item in s for item in items])

def equal_sets(x, y):
    return len(x) == len(y) and set_issuperset(x, y)

def ordered_sets(x, y, or_equal):
    return (or_equal or len(x) < len(y)) and set_issuperset(y, x)


def updated_dict(d, other):
    require(type(d) == "dict" and type(other) == "dict")
    dict_update(d, other)
    return d
