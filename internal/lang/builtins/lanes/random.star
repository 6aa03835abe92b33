# Rolls that need several draws, or a list. Each repeats its sampler in package distributions.

def builtin_roll(n, sides):
    _expand()
    throws = range(_within(_whole(n), 0, 1000000))
    sides = _within(_whole(sides), 1, 1 << 32)
    return [_draw(1, sides) for _ in throws]

def builtin_shuffle(items):
    _expand()
    _shuffle(items)

def shuffle_by_swapping(items):
    for i in range(len(items) - 1, 0, -1):
        j = _draw(0, i + 1)
        items[i], items[j] = items[j], items[i]

def builtin_choice(items, weights = None):
    require(type(items) in ("list", "tuple", "range"))
    if weights is None:
        return items[randint(0, len(items) - 1)]
    require(type(weights) in ("list", "tuple", "range") and len(weights) == len(items))
    index = _pick(weights)
    return items[pick_by_counting(weights) if index is None else index]

# For weights whose number depends on rolls.
def pick_by_counting(weights):
    total = 0.0
    for weight in weights:
        total += _within(_finite(weight), 0, math.inf)
    target = _unit() * _within(total, 1e-300, 1e308)

    # The index is the number of running totals that do not pass the target.
    index, running = 0, 0.0
    for weight in weights:
        running += _finite(weight)
        if running <= target:
            index += 1
    return index

