# A swing from start to finish: its time, its chance to hit, and the blow that lands.

load("armour.star", "defences", "pick_layer")
load("damage.star", "base_figures", "weapon_damage", "weapon_skill")
load("shield.star", "SURE_SIZE", "holds_shield", "parries", "shield_absorbs", "shield_size")

def swing_time(fighter, shard):
    """Tenths of a second from one swing to the next."""
    return max(5, 150000 // ((fighter.dex + 100) * base_figures(fighter, shard).speed))

def hit_percent(attacker, defender):
    """The chance that a swing lands, in whole per cent."""
    return clamp(100 * (weapon_skill(attacker) + 500) // (2 * (weapon_skill(defender) + 500)), 0, 100)

def land_blow(attacker, defender, armour, shard, distance = 1):
    """Rolls a blow that has hit. `armour` is the defender's `defences`.

    Returns the raw damage, the damage that gets through, and whether the shield acted.
    """
    weapon = base_figures(attacker, shard)
    raw = weapon_damage(randint(weapon.min, weapon.max), attacker, distance)
    parried = parries(defender)
    shield = shield_absorbs(defender) if parried else 0
    layer = pick_layer()
    damage = max(0, raw - shield - armour[layer])
    print("  %s to the %s: %d raw, less %d for shield and %d for armour, deals %d" %
          (attacker.weapon, layer, raw, shield, armour[layer], damage))
    return raw, damage, parried

def can_hurt(attacker, defender, shard, distance = 1):
    """Whether the attacker's luckiest blow does any damage."""
    best = weapon_damage(base_figures(attacker, shard).max, attacker, distance)
    if holds_shield(defender) and shield_size(defender) >= SURE_SIZE:
        best -= shield_absorbs(defender)
    return best > min(defences(defender, shard).values())
