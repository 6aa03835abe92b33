# Timelines. They do the sums of series.go, in the same order.
#
# Most changes are to the same bin as the last. So that one, number `open`, is kept in `value` and
# `time`, and the lists on the heap are used only when another is opened. Bin `count` is a spare,
# which takes all that falls outside.

SLACK = 1e-9
UNSET = -math.inf

# For the exact solver each bin is a variable that depends on no other, so that it can be solved by itself.
def is_spread(count):
    return _is_solving() and count <= 128

def timeline_contents(step, until, most):
    require(until > 0)
    count = int(_within(max(math.ceil(until / step - SLACK), 1), 1, most))
    if is_spread(count):
        return state(step = step, until = until, count = count, kept = count, has_flow = False, has_level = False,
                     bins = [0.0] * count, set_at = [UNSET] * count)
    return state(step = step, until = until, count = count, kept = count, has_flow = False, has_level = False,
                 bins = _floats(count + 1, 0.0), set_at = _floats(0, 0.0), open = count, value = 0.0, time = UNSET)

def timeline_add(t, time, amount):
    line, time, amount = _contents(t), _finite(time), _finite(_count(amount))
    require(not line.has_level)
    line.has_flow = True
    place = time / line.step + SLACK
    if place >= 0 and place < line.count and time < line.until:
        k = int(min(max(place, 0.0), float(line.count)))
        if is_spread(line.count):
            for other in range(line.count):
                if other == k:
                    line.bins[other] += amount
            return
        if k != line.open:
            line.bins[line.open] = line.value
            line.open, line.value = k, line.bins[k]
        line.value += amount

def timeline_set(t, time, level):
    line, time, level = _contents(t), _finite(time), _finite(_count(level))
    require(not line.has_flow)
    if is_spread(line.count):
        line.has_level = True
        for k in range(line.count):
            if time / line.step - SLACK <= k and time >= line.set_at[k]:
                line.bins[k], line.set_at[k] = level, time
        return
    if not line.has_level:
        _extend(line.set_at, _floats(line.count + 1, UNSET))
    line.has_level = True
    k = math.ceil(min(max(time / line.step - SLACK, 0.0), float(line.count)))
    if k != line.open:
        line.bins[line.open], line.set_at[line.open] = line.value, line.time
        line.open, line.value, line.time = k, line.bins[k], line.set_at[k]
    if time >= line.time:
        line.value, line.time = level, time

def timeline_end(t, time):
    line = _contents(t)
    line.kept = int(min(max(_finite(time) / line.step + SLACK + 1, 0.0), float(line.kept)))

# It is called only to report a timeline, so it may fill in the bins themselves.
def timeline_points(line):
    if is_spread(line.count):
        return line.bins[:line.kept]
    line.bins[line.open] = line.value
    if line.has_level:
        line.set_at[line.open] = line.time
        level = 0.0
        for k in range(line.kept):
            level = line.bins[k] if line.set_at[k] > UNSET else level
            line.bins[k] = level
    return line.bins[:line.kept]

