# Zones harm everyone within them, friend or foe. Mines and bombs are PvP zones.
# Liquid fire and the hydra's zone are damage over time, which no zone bonus touches.

load("@timing/clock.star", "NEVER", "later", "log")
load("@timing/effects.star", "start_ticking", "tick", "ticker")
load("charged.star", "BLESSING", "blessing")
load("damage.star", "over_time", "zone_damage")
load("gunnery.star", "can_attack")
load("vessel.star", "at_sea", "distance", "harm", "sap")

MINES = ["mine", "voodoo_mine"]
BOMBS = ["bomb", "voodoo_bomb"]
VOODOO = ["voodoo_mine", "voodoo_bomb"]  # these strike voodoo points, while there are any

def zone(kind, owner, friends = ()):
    """`owner` is the fit of whoever lays it, and `friends` names the vessels that do not set off its mines."""
    return state(kind = kind, owner = owner, friends = friends, x = 0.0, ticks = ticker(), armed = False)

def lay_zone(side, now, rules):
    z, target = side.zone, side.enemy.ship
    ready = z.kind != "none" and side.zone_ready <= now and z.ticks.at == NEVER and not z.armed
    if ready and can_attack(side, target, side.orders.range, now):
        log(now, "%s lays a zone: %s" % (side.ship.name, z.kind))
        side.zone_ready = later(now, rules.zone_cooldown)
        z.x = side.ship.x if z.kind in MINES else target.x
        ticks = rules.burn_ticks if z.kind == "liquid_fire" else 1
        start_ticking(z.ticks, later(now, rules.zone_fuse), rules.tick_seconds, ticks, 1.0)

def inside(z, v, now, rules):
    return at_sea(v, now) and distance(v, z.x) <= rules.zone_radius

def goes_off(z, vessels, now, rules):
    """A zone goes off at each of its ticks, but the tick only arms a mine, which then waits for an enemy player."""
    due = tick(z.ticks, now) > 0
    if z.kind not in MINES or getattr(rules, "mine_trigger", "contact") == "timer":
        return due
    armed = z.armed or due
    touched = any([inside(z, v, now, rules) for v in vessels if v.fit.kind == "player" and v.name not in z.friends])
    z.armed = armed and not touched
    return armed and touched

def work_zone(z, vessels, now, rules):
    if not goes_off(z, vessels, now, rules):
        return
    for v in vessels:
        if inside(z, v, now, rules):
            if z.kind in MINES + BOMBS:
                damage = zone_damage(z.owner, v.fit, blessing(v, BLESSING.zone_prevention, now), rules)
            else:
                damage = over_time(rules.zone_burn, 0, z.owner.burn_percent, v.fit.burn_reduction, rules)
            if z.kind in VOODOO and v.voodoo_points > 0:
                sap(v, damage, "the " + z.kind, now)
            else:
                harm(v, damage, "the " + z.kind, now)
