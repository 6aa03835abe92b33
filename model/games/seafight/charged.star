# The two charged cannons: Bastion summons a Guardian, Overlord gives Might and Blessing.

load("@timing/clock.star", "later", "log")
load("@timing/effects.star", "is_on", "start")
load("assumptions.star", "NO_GUARDIAN")
load("damage.star", "is_elite")
load("vessel.star", "distance")

GUARDIAN_SECONDS = 300
OVERLORD_SECONDS = 30

MIGHT = state(damage_player = 0.05, rocket_damage = 0.15, damage_prevention = 0.03)
BLESSING = state(regeneration = 0.10, effect_evasion = 0.02, zone_prevention = 0.10)

def charge(side, ball, balls, rules):
    """Each type of cannon charges with its own share of an elite volley."""
    fit = side.ship.fit
    if is_elite(fit, ball):
        bastion = balls * fit.bastion_cannons / fit.cannons * (rules.skull_charge if ball.name == "skull" else 1)
        side.bastion_charge += bastion
        side.overlord_charge += balls * fit.overlord_cannons / fit.cannons

def release_charges(side, now, rules):
    """A full charge is used at once, unless the last one is still at work."""
    guardian = side.guardian
    if side.bastion_charge >= rules.bastion_charge and guardian.hit_points <= 0 and rules.map not in NO_GUARDIAN:
        log(now, "%s summons a Guardian" % side.ship.name)
        side.bastion_charge, side.guardian_ends = 0.0, later(now, GUARDIAN_SECONDS)
        guardian.x, guardian.hit_points = side.ship.x, guardian.fit.hit_points
        side.guardians += 1
    if side.overlord_charge >= rules.overlord_charge and not is_on(side.might, now):
        log(now, "%s calls the Overlord" % side.ship.name)
        side.overlord_charge = 0.0
        start(side.might, now, OVERLORD_SECONDS)
        start(side.healer.blessed, now, OVERLORD_SECONDS)
        side.overlords += 1

def dismiss_guardian(side, now):
    if side.guardian.hit_points > 0:
        log(now, "%s goes" % side.guardian.name)
        side.guardian.hit_points = 0.0

def guarded(side, rules):
    """Whether the ship is in its Guardian's zone."""
    return side.guardian.hit_points > 0 and distance(side.ship, side.guardian.x) <= rules.guardian_radius

def has_attacked(side):
    """Every weapon is ready at 0 until it has been used."""
    return max(side.cannons_ready, side.rockets_ready, side.breach_ready, side.zone_ready) > 0

def guardian_joins(side, target, rules):
    """The Guardian's type is attacking for NPCs and defensive for players, who must have attacked first."""
    attacking = target.fit.kind == "npc" or getattr(rules, "guardian_type", "by_target") == "attacking"
    return guarded(side, rules) and (attacking or has_attacked(side.enemy))

def might_bonus(side, target, now, rules):
    """What Might, on either side, adds to the damage bonus of this side's volley."""
    enemy, bonus = side.enemy, 0.0
    if is_on(side.might, now) and target.fit.kind == "player":
        bonus += MIGHT.damage_player
    if target.name == enemy.ship.name and is_on(enemy.might, now) and guarded(enemy, rules):
        bonus -= MIGHT.damage_prevention
    return bonus

def blessing(v, size, now):
    return size if is_on(v.blessed, now) else 0.0
