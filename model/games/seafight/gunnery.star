# A side's cannons, rockets and breach, and its healer's volleys.

load("@timing/clock.star", "later", "log")
load("@timing/effects.star", "is_on", "start_ticking", "tick")
load("charged.star", "BLESSING", "MIGHT", "blessing", "charge", "guardian_joins", "might_bonus")
load("damage.star", "is_elite", "rocket_damage")
load("shot.star", "regenerate", "shoot")
load("vessel.star", "afflict", "at_sea", "distance", "harm", "sap")

def can_attack(side, target, reach, now):
    """A charmed ship cannot attack the one that charmed it."""
    if is_on(side.ship.charmed, now) and target.name == side.enemy.ship.name:
        return False
    return at_sea(target, now) and distance(side.ship, target.x) <= reach

def loaded(side):
    """The hold that the cannons draw on: the reserve, once the first is empty."""
    return side.hold if side.hold.balls > 0 else side.reserve

def pick_target(side, now):
    """The enemy's healer or Guardian, if those are the orders and it can be harmed; otherwise its ship."""
    enemy, orders = side.enemy, side.orders
    if orders.aims_at == "healer" and can_attack(side, enemy.healer, orders.range, now):
        return enemy.healer
    if orders.aims_at == "guardian" and can_attack(side, enemy.guardian, orders.range, now):
        if is_elite(side.ship.fit, loaded(side).ball):
            return enemy.guardian
    return enemy.ship

def fire_cannons(side, now, rules):
    target = pick_target(side, now)
    armed = side.ship.fit.cannons > 0 and loaded(side).balls > 0
    if side.cannons_ready > now or not armed or not can_attack(side, target, side.orders.range, now):
        return
    side.cannons_ready = later(now, side.orders.reload)

    # The Guardian's copy uses the owner's figures and balls, and charges nothing.
    copied = guardian_joins(side, target, rules) and chance(rules.guardian_chance)
    charge(side, loaded(side).ball, min(side.ship.fit.cannons, loaded(side).balls), rules)
    for turn in range(2 if copied else 1):
        if loaded(side).balls > 0 and target.hit_points > 0:
            volley(side, side.guardian.name if turn else side.ship.name, loaded(side), target, now, rules)

def volley(side, shooter, hold, target, now, rules):
    ship, enemy = side.ship, side.enemy
    balls = min(ship.fit.cannons, hold.balls)
    hold.balls -= balls
    side.balls_used += balls
    shot = shoot(ship.fit, target.fit, hold.ball, balls, target.voodoo_points, rules,
                 bonus = might_bonus(side, target, now, rules),
                 evasion = blessing(target, BLESSING.effect_evasion, now))
    log(now, "%s fires %d %s balls at %s, %d away%s" %
             (shooter, balls, hold.ball.name, target.name, round(distance(ship, target.x)), " (critical)" if shot.critical else ""))

    sap(target, shot.voodoo, "the volley", now)
    harm(target, shot.hull, "the volley", now)
    afflict(target, shot.effect, now, rules)
    if shot.restored > 0:
        ship.voodoo_points = min(ship.voodoo_points + shot.restored, ship.fit.voodoo_points)
        log(now, "%s steals life, and has %d voodoo points" % (ship.name, round(ship.voodoo_points)))
    if shot.burn > 0:
        harm(target, tick(target.burn, now), "burning", now)  # a tick that is due lands before its burn is replaced
        start_ticking(target.burn, later(now, rules.tick_seconds), rules.tick_seconds, shot.ticks, shot.burn)
    if shot.blast > 0:
        for v in [enemy.ship, enemy.healer, ship]:
            if v.name != target.name and at_sea(v, now) and distance(v, target.x) <= rules.blast_radius:
                sap(v, shot.blast, "the blast", now)

def fire_rockets(side, now, rules):
    orders, target = side.orders, side.enemy.ship
    if side.rockets > 0 and side.rockets_ready <= now and can_attack(side, target, orders.range, now):
        salvo = min(side.rockets, 1 + (orders.rocket_preset * rules.rockets_per_level if orders.rocket_master else 0))
        side.rockets -= salvo
        side.rockets_ready = later(now, rules.rocket_reload)
        might = MIGHT.rocket_damage if is_on(side.might, now) else 0.0
        each = rocket_damage(side.ship.fit, target.fit, might, is_on(target.branded, now), rules)
        harm(target, salvo * each, "rockets", now)

def breach(side, now, rules):
    fit, target = side.ship.fit, side.enemy.ship
    if fit.submarine and side.breach_ready <= now and can_attack(side, target, rules.breach_range + fit.breach_range, now):
        side.breach_ready = later(now, rules.breach_cooldown)
        harm(target, rules.breach_damage, "a breach", now)

def heal(side, now):
    ship, healer, orders = side.ship, side.healer, side.orders
    missing = ship.fit.hit_points - ship.hit_points
    near = at_sea(healer, now) and at_sea(ship, now) and distance(healer, ship.x) <= orders.range
    if near and missing > 0 and side.healer_ready <= now:
        side.healer_ready = later(now, orders.reload)
        healed = regenerate(side.healing_ball, orders.healer.cannons, missing, blessing(healer, BLESSING.regeneration, now))
        ship.hit_points += healed
        log(now, "%s restores %d: %s has %d hit points" % (healer.name, round(healed), ship.name, round(ship.hit_points)))
