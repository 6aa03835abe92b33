# The parameters that describe armies and a city, and the records made from them.

load("army.star", "UNITS", "muster")
load("city.star", "STRUCTURES", "build_city")

def stated(default, doc, most, least = 0):
    return param(default, min = least, max = most, doc = doc, origin = "stated")

def army_params(**counts):
    return {
        name: param(counts.get(name, 0), min = 0, max = 10000000, origin = "recovered",
                    doc = "Number of %s units, each of size %d" % (name.replace("_", " "), unit.size))
        for name, unit in UNITS.items()
    } | {"research": stated(0.0, "The share that research adds to attack, defence and structure damage", 0.5)}

def attacker_params(**counts):
    return army_params(**counts) | {
        "faith": stated(0.0, "The share that palace faith adds to attack, beside research", 0.5),
        "score": stated(1000, "The player's score: over 4 times the defender's, it raises their morale", 1e9, least = 1),
    }

def defender_params(**counts):
    return army_params(**counts) | {"score": stated(1000, "The defending player's score", 1e9, least = 1)}

def city_params(roles, **standing):
    """The level of each structure with one of these roles, and how many stand: name = (level, count)."""
    levels, counts = {}, {}
    for name, kind in STRUCTURES.items():
        if kind.role not in roles:
            continue
        words = name.replace("_", " ")
        level, count = standing.get(name, (0, 1))
        levels[name] = param(level, min = kind.lowest, max = 10, origin = "recovered",
                             doc = "Level of the %s%s" % (words, "" if kind.lowest else "; 0 is none"))
        if name not in ("town_hall", "castle", "wall"):
            counts[name] = param(count, min = 0, max = 40, origin = "recovered", doc = "How many of the %s stand" % words)
    return levels | {"count": counts}

RULES = {
    "class_losses": param("equal_share", choices = ["equal_share", "by_size"], origin = "recovered",
                          doc = "Attacking stacks of one class lose the same share, or split the damage by size as the guide has it"),
    "night_shields": param("defences", choices = ["defences", "everything"], origin = "assumed",
                           doc = "Which structures take less damage at night; the guide says both"),
    "damage_share_cap": param(1.0, min = 0, max = 10, origin = "assumed",
                              doc = "The most of their raw damage that siege engines deal, as they do with no defenders left"),
}

def whole(name, value):
    if value % 1:
        fail("%s must be a whole number, not %s" % (name, value))
    return value

def stacks_of(side, group, own = True):
    return muster({name: whole(side + "." + name, group[name]) for name in UNITS}, group.research, own)

def attackers_of(side, group):
    if group.city_guard:
        fail("%s.city_guard is %s, but city guards cannot attack" % (side, group.city_guard))
    return stacks_of(side, group)

def city_of(group, score):
    plan = []
    for name in STRUCTURES:
        level = whole("city." + name, getattr(group, name, 0))
        count = whole("city.count." + name, getattr(group.count, name, 1))
        if level > 0:
            plan += [(name, level)] * count
    return build_city(plan, score)
