# The eight control effects, their immunities, cures and diminishing returns.

load("@timing/clock.star", "LONG_AGO", "later")
load("@timing/effects.star", "amount", "effect", "is_on", "start", "stop")

# These stop both movement and skills. One that lands takes the place of the last.
HOLDS = ["daze", "stun", "conjunction_stun", "knockdown"]

IMMUNITY = 10  # seconds without stuns or knockdown after one ends
GRACE = 1  # seconds without any hold after one ends
COUNTER_LASTS = 20
MOST_REPEATS = 10

def free():
    """A fighter's record of control, with nothing on it. A counter's amount is its count."""
    return state(
        hold = "none", held = effect(), immune_until = LONG_AGO,
        root = effect(), fear = effect(), disarm = effect(), silence = effect(),
        cowering = False,  # feared again while feared
        hold_counter = effect(), root_counter = effect(), fear_counter = effect(),
    )

def hold(c, now):
    """The hold that is on, or "none"."""
    return c.hold if is_on(c.held, now) else "none"

def controlled_until(c):
    return max(c.held.until, c.root.until, c.fear.until, c.disarm.until, c.silence.until)

def controls(c):
    """The effects by name. The four holds share one."""
    return {"held": c.held, "root": c.root, "fear": c.fear, "disarm": c.disarm, "silence": c.silence}

def can_turn(c, now):
    return not is_on(c.held, now)

def can_move(c, now):
    return not is_on(c.held, now) and not is_on(c.root, now)

def can_use(c, skill, now):
    if skill.potion:
        return True
    if is_on(c.held, now) or is_on(c.fear, now):
        return False
    if skill.weapon and is_on(c.disarm, now):
        return False
    return not (skill.attack == "tactical" and is_on(c.silence, now))

def in_grace(c, now):
    return not is_on(c.held, now) and now < later(c.held.until, GRACE)

def can_land(c, kind, now):
    if kind not in HOLDS:
        return kind != "root" or not is_on(c.root, now)
    if in_grace(c, now):
        return False

    current = hold(c, now)
    stunned = current == "stun" or current == "conjunction_stun"
    down = current == "knockdown"
    immune = c.immune_until > now and not stunned and not down
    if kind == "daze":
        return not stunned and not down
    if kind == "stun":
        return not immune and not stunned and not down
    if kind == "knockdown":
        return not immune and not down
    return not immune

def diminished(kind, seconds, repeats):
    """How long an effect lasts on a player whose counter stands at `repeats`."""
    if repeats >= MOST_REPEATS:
        return 0.0
    if kind == "daze" or kind == "root":
        return seconds * (0.5 if repeats == 0 else 0.25 if repeats == 1 else 0.05)
    if repeats >= 3:
        return 1.0
    return seconds * (1.0 if repeats == 0 else 0.5 if repeats == 1 else 0.25)

def counter_of(c, kind):
    return c.root_counter if kind == "root" else c.fear_counter if kind == "fear" else c.hold_counter

def afflict(c, kind, seconds, now, diminishing):
    """Tries a control effect. Returns how long it will last, or 0 if it does not land."""
    if seconds <= 0 or not can_land(c, kind, now):
        return 0.0
    if diminishing and kind != "disarm" and kind != "silence":
        counter = counter_of(c, kind)
        repeats = amount(counter, now)
        seconds = diminished(kind, seconds, repeats)
        if seconds == 0:
            return 0.0
        start(counter, now, COUNTER_LASTS, repeats + 1)

    if kind == "root":
        start(c.root, now, seconds)
    elif kind == "fear":
        c.cowering = is_on(c.fear, now)
        start(c.fear, now, seconds)
    elif kind == "disarm":
        start(c.disarm, now, seconds)
    elif kind == "silence":
        start(c.silence, now, seconds)
    else:
        c.hold = kind
        start(c.held, now, seconds)
        stop(c.root, now)
        stop(c.fear, now)
        if kind != "daze":
            c.immune_until = later(c.held.until, IMMUNITY)
    return seconds

def describe_control(c, kind, now):
    """What an effect of this kind would meet, in words for the combat log."""
    text = " over " + c.hold if is_on(c.held, now) else ""
    text += " over root" if is_on(c.root, now) else ""
    text += " over fear" if is_on(c.fear, now) else ""
    if kind in HOLDS and not is_on(c.held, now):
        text += " in the second of grace" if in_grace(c, now) else " in immunity" if c.immune_until > now else ""
    if kind != "disarm" and kind != "silence" and is_on(counter_of(c, kind), now):
        text += ", repeat %d" % counter_of(c, kind).amount
    return text

def curable(c, potion, now):
    """Whether cure_wound, cure_fear or cure_control (the Ettenmoors potion) would clear anything."""
    if potion == "cure_wound":
        return is_on(c.disarm, now)
    if potion == "cure_fear":
        return is_on(c.silence, now)
    return hold(c, now) not in ["none", "knockdown"] or is_on(c.root, now) or is_on(c.fear, now)

def cure(c, potion, now):
    if potion == "cure_wound":
        stop(c.disarm, now)
    elif potion == "cure_fear":
        stop(c.silence, now)
    else:
        stop(c.root, now)
        stop(c.fear, now)
        current = hold(c, now)
        if current != "knockdown":
            stop(c.held, now)
        if current == "stun" or current == "conjunction_stun":
            c.immune_until = later(now, IMMUNITY)
