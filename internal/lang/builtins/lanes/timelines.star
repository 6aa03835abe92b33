# Timelines. They do the sums of series.go, in the same order.

SLACK = 1e-9
UNSET = -math.inf

def timeline_contents(step, until, most):
    require(until > 0)
    count = int(_within(max(math.ceil(until / step - SLACK), 1), 1, most))
    return state(step = step, until = until, count = count, kept = count, bins = _floats(count, 0.0),
                 set_at = _floats(0, 0.0), has_flow = False, has_level = False)

def timeline_add(t, time, amount):
    line, time, amount = _contents(t), _finite(time), _finite(_count(amount))
    require(not line.has_level)
    line.has_flow = True
    place = time / line.step + SLACK
    if place >= 0 and place < line.count and time < line.until:
        line.bins[int(_within(place, 0, line.count))] += amount

def timeline_set(t, time, level):
    line, time, level = _contents(t), _finite(time), _finite(_count(level))
    require(not line.has_flow)
    if not line.has_level:
        _extend(line.set_at, _floats(line.count, UNSET))
    line.has_level = True
    k = math.ceil(min(max(time / line.step - SLACK, 0.0), float(line.count)))
    if k < line.count and time >= line.set_at[k]:
        line.bins[k], line.set_at[k] = level, time

def timeline_end(t, time):
    line = _contents(t)
    line.kept = int(min(max(_finite(time) / line.step + SLACK + 1, 0.0), float(line.kept)))

# It is called only to report a timeline, so it may fill in the bins themselves.
def timeline_points(line):
    if line.has_level:
        level = 0.0
        for k in range(len(line.set_at)):
            level = line.bins[k] if line.set_at[k] > UNSET else level
            line.bins[k] = level
    return line.bins[:line.kept]

