# Zones harm everyone within them, friend or foe. Mines and bombs are PvP zones.
# Liquid fire and the hydra's zone are damage over time, which no zone bonus touches.

load("@timing/clock.star", "NEVER", "later", "log")
load("@timing/effects.star", "start_ticking", "tick", "ticker")
load("charged.star", "BLESSING", "blessing")
load("damage.star", "over_time", "zone_damage")
load("gunnery.star", "can_attack")
load("vessel.star", "at_sea", "distance", "harm")

def zone(kind, owner):
    """`owner` is the fit of whoever lays it."""
    return state(kind = kind, owner = owner, x = 0.0, ticks = ticker())

def lay_zone(side, now, rules):
    z, target = side.zone, side.enemy.ship
    ready = z.kind != "none" and side.zone_ready <= now and z.ticks.at == NEVER
    if ready and can_attack(side, target, side.orders.range, now):
        log(now, "%s lays a zone: %s" % (side.ship.name, z.kind))
        side.zone_ready = later(now, rules.zone_cooldown)
        z.x = side.ship.x if z.kind == "mine" else target.x
        ticks = rules.burn_ticks if z.kind == "liquid_fire" else 1
        start_ticking(z.ticks, later(now, rules.zone_fuse), rules.tick_seconds, ticks, 1.0)

def work_zone(z, vessels, now, rules):
    if tick(z.ticks, now) == 0:
        return
    for v in vessels:
        if at_sea(v, now) and distance(v, z.x) <= rules.zone_radius:
            if z.kind == "mine" or z.kind == "bomb":
                damage = zone_damage(z.owner, v.fit, blessing(v, BLESSING.zone_prevention, now), rules)
            else:
                damage = over_time(rules.zone_burn, 0, z.owner.burn_percent, v.fit.burn_reduction, rules)
            harm(v, damage, "the " + z.kind, now)
