# The clock of a timed fight. Times are in seconds, and a timer is just the time
# at which it runs out: the fight jumps from one such time to the next.

NEVER = 1e9  # a timer that is not running
LONG_AGO = -1e9  # something that has not happened in this fight

def later(now, seconds):
    """The time `seconds` from now, to the millisecond, so that 0.1 + 0.2 meets 0.3."""
    return round((now + seconds) * 1000) / 1000

def next_event(now, times):
    """The earliest of the times that are still to come, or NEVER."""
    soonest = NEVER
    for time in times:
        if now < time and time < soonest:
            soonest = time
    return soonest

def next_actor(cast, when):
    """The actor whose time, `when(actor)`, comes first.

    Ties are drawn by lot, so a place in the cast is no advantage.
    """
    first, soonest, tied = cast[0], when(cast[0]), 1
    for actor in cast[1:]:
        time = when(actor)
        if time < soonest:
            first, soonest, tied = actor, time, 1
        elif time == soonest and time < NEVER:
            tied += 1
            if chance(1 / tied):
                first = actor
    return first

def log(now, text):
    """Adds a line to the combat log that `sweep replay` shows."""
    hundredths = round(now * 100)
    print("%d.%d%d s  %s" % (hundredths // 100, hundredths // 10 % 10, hundredths % 10, text))
