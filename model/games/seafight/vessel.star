# Anything afloat in a duel: a ship, its healer or its Guardian. The sea is a
# line, and `x` is a place on it.

load("@timing/clock.star", "LONG_AGO", "log")
load("@timing/effects.star", "effect", "is_on", "start", "ticker")

CHARM_SECONDS = 10
BRAND_SECONDS = 5

def vessel(name, fit, x, afloat = True):
    return state(
        name = name, fit = fit, x = float(x),
        hit_points = fit.hit_points if afloat else 0.0, voodoo_points = fit.voodoo_points,
        frozen = effect(), charmed = effect(), branded = effect(), burn = ticker(),
        blessed = effect(), away_until = LONG_AGO,
        losses = None,  # a scenario that wants its lost hit points by cause puts a tally here
    )

def at_sea(v, now):
    return v.hit_points > 0 and v.away_until <= now

def distance(v, x):
    return abs(v.x - x)

def harm(v, damage, cause, now):
    if damage > 0 and v.hit_points > 0:
        if getattr(v, "losses", None) != None:  # a user's own vessel may lack the field
            v.losses[cause.removeprefix("the ").removeprefix("a ")] += min(damage, v.hit_points)
        v.hit_points = max(0.0, v.hit_points - damage)
        log(now, "%s takes %d from %s: %d hit points left" % (v.name, round(damage), cause, round(v.hit_points)))
        if v.hit_points == 0:
            log(now, "%s sinks" % v.name)

def sap(v, damage, cause, now):
    if damage > 0 and v.voodoo_points > 0:
        v.voodoo_points = max(0.0, v.voodoo_points - damage)
        log(now, "%s takes %d from %s: %d voodoo points left" % (v.name, round(damage), cause, round(v.voodoo_points)))

def afflict(v, kind, now, rules):
    if kind == "freeze":
        start(v.frozen, now, rules.freeze_seconds)
    elif kind == "charm":
        start(v.charmed, now, CHARM_SECONDS)
    elif kind == "brand":
        start(v.branded, now, BRAND_SECONDS)
    if kind != "none":
        log(now, "%s suffers a %s" % (v.name, kind))

def course(v, x, keeps, kites, now, rules, speed):
    """How far v sails in one beat, to close within `keeps` of x or, if it kites, to open that gap."""
    stride = speed * rules.beat
    if not at_sea(v, now) or is_on(v.frozen, now):
        return 0.0
    if is_on(v.charmed, now):
        return stride if chance(0.5) else -stride
    gap = clamp(distance(v, x) - keeps, -stride if kites else 0.0, stride)
    if x == v.x:
        return gap if v.x < 0 else -gap
    return gap if x > v.x else -gap
