# Whether an attack arrives: the miss, then resistance or block, parry and evade.

def miss_chance(attacker, target, rules, debuff = 0):
    gap = target.level - attacker.level
    if gap <= 0:
        base = 0.10
    elif gap <= 2:
        base = 0.13
    elif gap <= 4:
        base = 0.20
    else:
        base = rules.far_miss
    return clamp(base - attacker.accuracy + debuff, 0, 1)

def resist_chance(attacker, target):
    """The same for all eight kinds of tactical skill, and for a carried effect."""
    return max(0, target.resistance - attacker.finesse)

def usable(chances, attack, behind):
    """The block, parry and evade that work against a melee or ranged attack."""
    if attack == "ranged":
        block, parry, evade = chances.ranged_block, 0.0, chances.ranged_evade
    else:
        block, parry, evade = chances.block, chances.parry, chances.evade
    if behind:
        block, parry, evade = 0.0, 0.0, evade / 2
    return block, parry, evade

def after_finesse(block, parry, evade, finesse):
    """Finesse comes off the three in proportion to their size."""
    whole = block + parry + evade
    left = 1 - finesse / whole if whole > finesse else 0.0
    return block * left, parry * left, evade * left

def absorbed(matching_chance, target):
    """The share of the damage that a partial stops."""
    return min(0.20 + matching_chance, 0.35) + target.absorb_bonus

def roll_avoidance(attacker, target, attack, behind):
    """Returns how a melee or ranged attack was met, and the share of it absorbed."""
    block, parry, evade = usable(target.full, attack, behind)
    block, parry, evade = after_finesse(block, parry, evade, attacker.finesse)
    first = uniform(0, 1)
    if first < block:
        return "block", 1.0
    if first < block + parry:
        return "parry", 1.0
    if first < block + parry + evade:
        return "evade", 1.0

    partial_block, partial_parry, partial_evade = usable(target.partial, attack, behind)
    second = uniform(0, 1)
    if second < partial_block:
        return "partial_block", absorbed(block, target)
    if second < partial_block + partial_parry:
        return "partial_parry", absorbed(parry, target)
    if second < partial_block + partial_parry + partial_evade:
        return "partial_evade", absorbed(evade, target)
    return "hit", 0.0
