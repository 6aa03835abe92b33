# The damage formulas. The guide's own were pictures, now lost: these are rebuilt
# from its description of each term, so all of them are assumed.
#
#     E      = (EAB + EAB2) x (1 + EAB% - EAP)
#     damage = cannons x (AD + E) x (1 + D - DP - A + crit) x hit
#
# `a` and `b` are the fits (ship.star) of the attacker and the target.

def is_elite(a, ball):
    """A submarine fires torpedoes, which are never elite."""
    return not a.submarine and (ball.elite if a.ball_grade == "listed" else a.ball_grade == "elite")

def elite_bonus(a, b, ball):
    if not is_elite(a, ball):
        return 0.0
    return max(0.0, a.cannon_bonus + a.elite_bonus) * max(0.0, 1 + a.elite_percent - b.elite_prevention)

def hit_chance(a, b):
    hit = a.hit + (a.hit_npc if b.kind == "npc" else 0)
    dodge = b.dodge + (b.dodge_npc if a.kind == "npc" else 0)
    return clamp(hit - dodge, 0.0, 1.0)

def damage_bonus(a, b, ball, critical):
    """D - DP - A + crit. Critical prevention can make a critical volley the weaker one."""
    if b.kind == "player":
        bonus = a.damage + a.damage_player
    elif b.kind == "npc":
        bonus = a.damage + a.damage_npc
    else:
        bonus = a.damage + a.damage_building + ball.building_bonus
    crit = a.critical_damage - b.critical_prevention if critical else 0.0
    return bonus - b.damage_prevention - b.armour + crit

def elements(b, ball, rules):
    """Returns the factor on the ball's own damage, and the factor on the whole."""
    if rules.map != "fenghuang":
        return 1.0, 1.0
    if ball.element == "none":
        return 1.0, 0.9
    return (3.0 if ball.element == b.weak_to else 1.0), 1.0

def ball_parts(a, b, ball, bonus, rules, on_voodoo = False):
    """The main, occult and piercing damage of one ball that hits. `on_voodoo` says that the target has voodoo points."""
    own, whole = elements(b, ball, rules)
    main = (max(0.0, ball.damage + a.ball_damage) * own + elite_bonus(a, b, ball)) * max(0.0, 1 + bonus)
    occult = ball.occult * own * max(0.0, 1 + bonus + a.occult)
    also_occult = a.occult if on_voodoo and getattr(rules, "super_voodoo_occult", False) else 0.0
    piercing = ball.piercing * own * max(0.0, 1 + bonus + a.piercing + also_occult)
    return main * whole, occult * whole, piercing * whole

def over_time(base, bonus, percent, reduction, rules):
    """One tick: (DoT + DoTB) x (1 + DoTB%) x (1 - DoTR)."""
    percent += 0.5 if rules.burn_event else 0
    if rules.burn_formula == "add":
        return max(0.0, base + bonus) * max(0.0, 1 + percent - reduction)
    return max(0.0, base + bonus) * max(0.0, 1 + percent) * max(0.0, 1 - reduction)

def burn(a, b, ball, rules):
    """Returns one ball's damage a tick, and the number of ticks."""
    base, ticks = ball.burn, rules.burn_ticks
    if ball.name == "flare":
        base += min(a.ruinous_fire, 3) * rules.ruinous_fire_burn
        ticks += 1 if a.ruinous_fire == 4 else 0
    if base == 0:
        return 0.0, 0
    own, whole = elements(b, ball, rules)
    return over_time(base * own, a.burn_bonus, a.burn_percent, b.burn_reduction, rules) * whole, ticks

def rocket_damage(a, b, bonus, branded, rules):
    prevention = b.rocket_prevention
    if branded:
        prevention = prevention - 1 if rules.brand == "subtract" else min(0.0, prevention)
    return rules.rocket_damage * max(0.0, 1 + a.rocket_damage + bonus - prevention)

def zone_damage(a, b, prevention, rules):
    """A mine or a bomb, which harms only players."""
    if b.kind != "player":
        return 0.0
    return rules.zone_damage * max(0.0, 1 + a.zone_damage - b.zone_prevention - prevention)
