# The chance of each roll. The game's own formulas are secret: the curves here
# are stand-ins, and `rules` holds their figures.

MAGIC_MISS = 0.06
PARRY_CAP = 0.5
SHIELD_BLOCK_CAP = 0.4

def opposed(modifier, anti, rules):
    """The chance that a modifier beats its opposite: crit anticrit, or dodge antidodge."""
    if rules.curve == "ratio":
        return clamp(1 - (0.8 * anti + 50) / (0.8 * modifier + 50), 0, 0.8)
    return clamp((modifier - anti) / rules.curve_scale, 0, rules.curve_cap)

def any_of(*chances):
    """The chance that at least one of several separate rolls succeeds."""
    total = 0
    for one in chances:
        total += (1 - total) * one
    return total

def gift(stat):
    """The absolute chance that a stat above 100 brings."""
    return 0.05 if stat > 100 else 0

def with_luck(base, owner, opponent, rules):
    """Tilts a roll that the owner wants. A lead of luck_scale doubles its odds."""
    tilt = math.pow(2, (owner.luck - opponent.luck) / rules.luck_scale)
    return base * tilt / (base * tilt + (1 - base))

def dodge_chance(attacker, defender, rules):
    dodge = defender.dodge + defender.agility * rules.modifier_per_stat
    antidodge = attacker.antidodge + attacker.agility * rules.anti_per_stat
    base = any_of(opposed(dodge, antidodge, rules), rules.absolute.dodge, gift(defender.agility))
    return with_luck(base, defender, attacker, rules)

def crit_chance(attacker, defender, rules):
    crit = attacker.crit + attacker.intuition * rules.modifier_per_stat
    anticrit = defender.anticrit + defender.intuition * rules.anti_per_stat
    base = any_of(opposed(crit, anticrit, rules), gift(attacker.intuition))
    return with_luck(base, attacker, defender, rules)

def parry_chance(attacker, defender, rules):
    lead = clamp((defender.parry - attacker.parry) / rules.parry_scale, 0, 1)
    base = any_of(lead, rules.absolute.parry)
    return min(PARRY_CAP, with_luck(base, defender, attacker, rules))

def shield_block_chance(attacker, defender, rules):
    base = any_of(defender.shield_block if defender.shield else 0, rules.absolute.shield_block)
    return min(SHIELD_BLOCK_CAP, with_luck(base, defender, attacker, rules))

def miss_chance(attacker, defender, rules):
    """The one roll that a spell makes."""
    return with_luck(MAGIC_MISS, defender, attacker, rules)
