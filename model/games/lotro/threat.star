# How much threat a skill makes, and the list on which a mob keeps it.

load("@timing/clock.star", "later")
load("avoidance.star", "resist_chance")
load("critical.star", "multiplier", "roll_grade")

DAMAGE, HEALING = 1.0, 0.5  # threat from a point of each

def modifier(user, mob, skill, rules):
    """The skill's own threat, xT. It has its own rolls, which ratings do not help to crit."""
    if skill.threat == "none":
        return 0.0
    if not skill.unresistable and chance(resist_chance(user, mob)):
        return 0.0
    grade = roll_grade(rules.threat_critical + user.critical_bonus, rules.threat_devastate + user.devastate_bonus)
    return rules.threat_grades[skill.threat] * rules.threat_unit * multiplier(user, skill, grade, rules)

def threat(user, mob, skill, size, weight, grade, rules):
    """(A x M + xT + yF) x (1 + R), for damage or healing of this size and grade."""
    if grade != "hit":
        weight *= 1 + rules.critical_threat
    made = size * weight + modifier(user, mob, skill, rules) + skill.legacy * rules.legacy_threat
    return made * max(0, 1 + user.threat_bonus + skill.threat_bonus)

def threat_list(names):
    """A mob's list, with a place for each name and nobody on it."""
    return state(entries = {name: state(listed = False, threat = 0.0) for name in names},
                 forced_by = "", forced_until = 0.0)

def is_empty(hate):
    return not any([entry.listed for entry in hate.entries.values()])

def enlist(hate, name, made = 0):
    entry = hate.entries[name]
    entry.listed = True
    entry.threat += made

def remove(hate, name):
    entry = hate.entries[name]
    entry.listed, entry.threat = False, 0.0
    if hate.forced_by == name:
        hate.forced_by = ""

def force(hate, name, seconds, now):
    enlist(hate, name)
    hate.forced_by, hate.forced_until = name, later(now, seconds)

def rank(hate, name, now):
    """What the mob compares when it picks a target: below 0 for someone not on its list."""
    entry = hate.entries[name]
    if not entry.listed:
        return -1.0
    return 1e15 if hate.forced_by == name and hate.forced_until > now else entry.threat

def transfer(hate, giver, taker, most):
    """Moves threat from one fellow to another who is on the list."""
    if hate.entries[taker].listed:
        moved = min(most, hate.entries[giver].threat)
        hate.entries[giver].threat -= moved
        hate.entries[taker].threat += moved
