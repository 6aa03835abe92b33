# A queue of events in order of time. Those that tie come in the order in which they were scheduled.
#
# The earliest few wait in lists that never change length, which compile to plain variables. Any
# more spill into lists that grow, and are several times slower.

load("clock.star", "NEVER")

def queue(room = 8):
    """An empty queue. It holds any number of events, and is fastest with up to `room` of them."""
    spill = state(count = 0, times = [], events = [], subjects = [])
    return state(times = [NEVER] * room, events = [None] * room, subjects = [None] * room, spill = spill)

def due_at(q):
    """The time of the next event, or NEVER."""
    return q.times[0]

def schedule(q, time, event, subject = None):
    """Adds an event, such as "swing", and whom or what it is about. One at NEVER is dropped."""
    time, placed = float(time), False
    for k in range(len(q.times)):
        # Once it has a place, each later event moves back by one.
        placed = placed or time < q.times[k]
        if placed:
            time, q.times[k] = q.times[k], time
            event, q.events[k] = q.events[k], event
            subject, q.subjects[k] = q.subjects[k], subject
        if time >= NEVER:
            return
    _spill(q.spill, 0 if placed else q.spill.count, time, event, subject)

def take(q):
    """Removes the next event, and returns its time, event and subject: NEVER, None, None if there is none."""
    first = q.times[0], q.events[0], q.subjects[0]
    _remove_first(q, lambda event, subject: True)
    return first

def cancel(q, event, subject = None):
    """Removes every such event, or only those about `subject` if that is given."""

    def matches(its_event, its_subject):
        return its_event == event and (subject == None or its_subject == subject)

    for at in range(q.spill.count - 1, -1, -1):
        if matches(q.spill.events[at], q.spill.subjects[at]):
            _unspill(q.spill, at)
    found = True
    while found:
        found = _remove_first(q, matches)

def _remove_first(q, matches):
    """Removes the first event that matches, short of those spilled, and returns whether there was one."""
    found, last = False, len(q.times) - 1
    for k in range(last + 1):
        if q.times[k] >= NEVER:
            break
        found = found or matches(q.events[k], q.subjects[k])
        if found and k < last:
            q.times[k], q.events[k], q.subjects[k] = q.times[k + 1], q.events[k + 1], q.subjects[k + 1]
    if found and q.times[last] < NEVER:
        q.times[last], q.events[last], q.subjects[last] = NEVER, None, None
        if q.spill.count > 0:
            q.times[last], q.events[last], q.subjects[last] = _unspill(q.spill, 0)
    return found

def _spill(spill, at, time, event, subject):
    """Puts an event in its place, which is `at` or earlier."""
    while at > 0 and spill.times[at - 1] > time:
        at -= 1
    spill.count += 1
    spill.times.insert(at, time)
    spill.events.insert(at, event)
    spill.subjects.insert(at, subject)

def _unspill(spill, at):
    spill.count -= 1
    return spill.times.pop(at), spill.events.pop(at), spill.subjects.pop(at)
