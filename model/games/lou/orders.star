# The parameters that describe armies and a city, and the records made from them.

load("@common/figures.star", "integer", "number", "option", "switch")
load("army.star", "UNITS", "muster")
load("city.star", "STRUCTURES", "build_city")

def army_params(**counts):
    return {
        name: integer(counts.get(name, 0), 0, 10000000,
                      "Number of %s units, each of size %d" % (name.replace("_", " "), unit.size), "recovered")
        for name, unit in UNITS.items()
    } | {"research": number(0.0, 0, 0.5, "The share that research adds to attack, defence and structure damage", "stated")}

def attacker_params(**counts):
    return army_params(**counts) | {
        "faith": number(0.0, 0, 0.5, "The share that palace faith adds to attack, beside research", "stated"),
        "score": number(1000, 1, 1e9, "The player's score: over 4 times the defender's, it raises their morale", "stated"),
    }

def defender_params(**counts):
    return army_params(**counts) | {"score": number(1000, 1, 1e9, "The defending player's score", "stated")}

def city_params(roles, **standing):
    """The level of each structure with one of these roles, and how many stand: name = (level, count)."""
    levels, counts = {}, {}
    for name, kind in STRUCTURES.items():
        if kind.role not in roles:
            continue
        words = name.replace("_", " ")
        level, count = standing.get(name, (0, 1))
        levels[name] = integer(level, kind.lowest, 10, "Level of the %s%s" % (words, "" if kind.lowest else "; 0 is none"), "recovered")
        if name not in ("town_hall", "castle", "wall"):
            counts[name] = integer(count, 0, 40, "How many of the %s stand" % words, "recovered")
    return levels | {"count": counts}

RULES = {
    "class_losses": option("by_size", ["by_size", "equal_share"],
                           "Attacking stacks of one class split its damage by size, or lose the same share", "stated"),
    "beaten_losses": option("by_total", ["by_total", "by_class"],
                            "A beaten attacker takes sqrt(A x D) x I in all, or each class the same of its own A and D", "stated"),
    "traps_raise_losses": switch(False, "Trapped units die at the same rate as the rest, on top of the class's damage", "stated"),
    "night_shields": option("defences", ["defences", "everything"], "Which structures take less damage at night; the guide says both"),
    "damage_share_cap": number(1.0, 0, 10, "The most of their raw damage that siege engines deal, as they do with no defenders left"),
}

def stacks_of(side, group, own = True):
    return muster({name: group[name] for name in UNITS}, group.research, own)

def attackers_of(side, group):
    if group.city_guard:
        fail("%s.city_guard is %s, but city guards cannot attack" % (side, group.city_guard))
    return stacks_of(side, group)

def city_of(group, score):
    plan = []
    for name in STRUCTURES:
        level = getattr(group, name, 0)
        count = getattr(group.count, name, 1)
        if level > 0:
            plan += [(name, level)] * count
    return build_city(plan, score)

# Older shorthand, kept for the rules that load it. New rules use @common/figures.star.

def stated(default, doc, most, least = 0):
    return number(default, least, most, doc, "stated")

def whole(name, value):
    if value != int(value):
        fail("%s must be a whole number, not %s" % (name, value))
    return value
