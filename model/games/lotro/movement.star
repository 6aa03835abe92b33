# Who runs where. Everyone moves at once, so a place in the cast is no advantage.

load("@timing/effects.star", "is_on")
load("action.star", "inducing")
load("control.star", "can_move", "can_turn")
load("fighter.star", "active", "changes", "distance", "targeted")
load("speed.star", "speed")

def towards(f, other):
    return f.facing if f.x == other.x else 1 if other.x > f.x else -1

def panics(f, now):
    """A feared mob flees, but a feared player still steers."""
    return f.people == "mob" and is_on(f.control.fear, now)

def current_speed(fight, f):
    """f's speed under all that is on it, where running is 1."""
    stacking = f.armed.speed_bonus + sum(changes(fight, f, "haste"))
    fear_slow = fight.rules.fear_slow if is_on(f.control.fear, fight.now) else 0
    return speed(f.legs, fight.now, stacking, fear_slow, getattr(fight.rules, "speed_bonuses_add", True))

def stride(fight, f):
    """The metres that f can cover in one beat. An induction keeps it still."""
    now, rules = fight.now, fight.rules
    if not active(f, now) or not can_move(f.control, now) or inducing(f.action, now):
        return 0.0
    if panics(f, now) and f.control.cowering:
        return 0.0
    return rules.run_speed * rules.beat * current_speed(fight, f)

def runs_away(f, now):
    return panics(f, now) or (f.stance == "kite" and targeted(f) and distance(f, f.foe) < f.keeps / 2)

def goal(f, now):
    """Where f wants to stand, if it is not running away."""
    foe = f.foe
    if f.stance == "flank" and not (targeted(f) and can_turn(foe.control, now)):
        return foe.x - foe.facing * f.keeps
    if distance(f, foe) > f.keeps:
        return foe.x - towards(f, foe) * f.keeps
    return f.x

def move(fight):
    """Those who run away go first, and show their backs; the rest head for where their foes then are."""
    now = fight.now
    moves = [state(who = f, stride = stride(fight, f), away = -towards(f, f.foe), flees = runs_away(f, now), goal = f.x)
             for f in fight.cast]
    for m in moves:
        if m.flees:
            m.who.x += m.away * m.stride
    for m in moves:
        m.goal = m.who.x if m.flees else goal(m.who, now)
    for m in moves:
        m.who.x += clamp(m.goal - m.who.x, -m.stride, m.stride)
    for m in moves:
        if can_turn(m.who.control, now):
            m.who.facing = m.away if m.flees and m.stride > 0 else towards(m.who, m.who.foe)
