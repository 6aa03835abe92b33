# What catapults, rams and galleons do to a city after a battle, whatever its intensity.

load("army.star", "size", "untrapped")
load("modifiers.star", "night_penalty")

def raw_damage(attackers, column):
    return sum([untrapped([stack], column) * (1 + stack.research) for stack in attackers])

def structure_damage(attackers, defenders, hour, rules):
    """The damage to buildings and to defences, from the survivors of a battle."""
    buildings, defences = rules.damage_share_cap, rules.damage_share_cap
    if size(defenders) > 0:
        k = untrapped(attackers, "size") / size(defenders)
        buildings, defences = min(buildings, 0.25 * k), min(defences, 0.5 * k)

    daylight = 1 - night_penalty(hour)
    defences *= daylight
    if rules.night_shields == "everything":
        buildings *= daylight
    return buildings * raw_damage(attackers, "building_damage"), defences * raw_damage(attackers, "defence_damage")

def batter(targets, damage):
    """Spends damage on structures picked at random. Returns the levels that fell.

    A structure with no more levels to lose leaves `targets`.
    """
    levels = 0
    while damage > 0 and targets:
        pick = randint(0, len(targets) - 1)
        target = targets[pick]
        hit_points = target.hit_points[target.level]
        if chance(damage / hit_points):  # certain when the damage covers them
            target.level -= 1
            levels += 1
            print("  %s falls to level %d" % (target.name, target.level))
            if target.level == target.lowest:
                targets.pop(pick)
        damage -= hit_points
    return levels
