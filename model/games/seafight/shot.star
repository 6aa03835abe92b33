# One volley: its rolls, and where its damage goes.

load("damage.star", "ball_parts", "burn", "damage_bonus", "hit_chance")

BLAST = 50  # more for each ball, to voodoo points only

def effect_chance(a, b, ball, evasion = 0):
    if ball.effect == "none":
        return 0.0
    return ball.chance + a.effect_chance - b.effect_evasion - evasion

def shoot(a, b, ball, balls, voodoo_left, rules, bonus = 0, evasion = 0):
    """Fires `balls` balls at a target that has `voodoo_left` voodoo points.

    `bonus` adds to D and `evasion` to the target's evasion of effects. Returns a
    record: the damage to the `hull` and to `voodoo` points, `critical`, the
    `effect` that took hold, the `blast` on each ship nearby, the voodoo points
    `restored` to the shooter, and the `burn` on each of so many `ticks`.
    """
    hit = hit_chance(a, b)
    hits = binomial(balls, hit) if rules.roll_each_ball else balls * hit
    critical = chance(a.critical_chance)
    effect = ball.effect if chance(effect_chance(a, b, ball, evasion)) and hits > 0 else "none"

    main, occult, piercing = ball_parts(a, b, ball, damage_bonus(a, b, ball, critical) + bonus, rules, voodoo_left > 0)
    if voodoo_left <= 0:
        to_hull, to_voodoo = main + piercing, 0.0
    elif ball.strikes == "voodoo" or (ball.strikes == "either" and rules.voodoo_shields):
        to_hull, to_voodoo = 0.0, main + occult + piercing
    else:
        to_hull, to_voodoo = main, occult + piercing

    blast = float(BLAST * hits) if effect == "blast" else 0.0
    voodoo = min(hits * to_voodoo + blast, float(voodoo_left))  # what is beyond the last point is lost
    burn_each, ticks = burn(a, b, ball, rules)
    return state(
        hull = hits * to_hull,
        voodoo = voodoo,
        critical = critical,
        effect = effect,
        blast = blast,
        restored = voodoo * rules.lifesteal_share * max(0.0, 1 + a.lifesteal) if ball.name == "lifesteal" else 0.0,
        burn = hits * burn_each,
        ticks = ticks,
    )

def regenerate(ball, balls, missing, bonus = 0):
    """The hit points that a volley of regenerating balls gives back."""
    return missing * min(1.0, balls * ball.heals * (1 + bonus))
