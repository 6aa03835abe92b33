# Effects that wear off, and effects that tick. Make each before the fight's
# main loop. Nothing has to remove one: it is over once its time has passed.

load("clock.star", "LONG_AGO", "NEVER", "later")

def effect():
    """An effect that is not yet on."""
    return state(until = LONG_AGO, amount = 0.0, since = LONG_AGO, seconds_before = 0.0)

def is_on(e, now):
    return e.until > now

def amount(e, now):
    """The effect's size while it lasts, and 0 otherwise."""
    return e.amount if e.until > now else 0.0

def start(e, now, seconds, size = 1.0):
    """Turns the effect on, in place of whatever was left of it."""
    if hasattr(e, "since"):  # a user's own effect may have only `until` and `amount`
        e.seconds_before, e.since = seconds_on(e, now), now
    e.until, e.amount = later(now, seconds), size

def start_if_stronger(e, now, seconds, size):
    """Replaces a weaker or equal effect, and yields to a stronger one."""
    if size >= amount(e, now):
        start(e, now, seconds, size)

def stop(e, now):
    e.until = min(e.until, now)

def seconds_on(e, now):
    """For how long the effect has been on, in all, up to now."""
    return e.seconds_before + max(0.0, min(e.until, now) - e.since)

def uptime(e, now):
    """The share of a fight that ends now for which the effect was on, as a metric."""
    return ratio(seconds_on(e, now), now)

def uptimes(effects, now):
    """The uptime of each of a dict of effects, under the same names."""
    return {name: uptime(e, now) for name, e in effects.items()}

def ticker():
    """Something that repeats, such as a burn. Its next tick is due `at`."""
    return state(at = NEVER, every = 0.0, left = 0, amount = 0.0)

def start_ticking(t, first, every, ticks, size):
    """Schedules `ticks` ticks from the time `first`, in place of any that were left."""
    t.at = first if ticks > 0 else NEVER
    t.every, t.left, t.amount = every, ticks, size

def tick(t, now):
    """Takes the tick that is due and returns its size, or 0 if none is due."""
    if t.at > now:
        return 0.0
    t.left -= 1
    t.at = later(t.at, t.every) if t.left > 0 else NEVER
    return t.amount
