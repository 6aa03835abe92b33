# One attack or one heal, from the first roll to the final figure.

load("avoidance.star", "miss_chance", "resist_chance", "roll_avoidance")
load("critical.star", "critical_chances", "multiplier", "roll_grade")

def stacked(changes):
    """The factor from several per cent changes: increases add, decreases multiply."""
    raised, lowered = 1.0, 1.0
    for change in changes:
        raised += max(0, change)
        lowered *= max(0, 1 + min(0, change))
    return raised * lowered

def combined(first, second):
    """Two mitigations as one: the second acts on what the first lets through."""
    return first + (1 - first) * second

def mitigation(attacker, target, skill, absorbed, vulnerability):
    """The share of the damage stopped. `vulnerability` sums the incoming-damage debuffs."""
    family = skill.family
    if family == "ancient" and not (attacker.people == "free" and target.people == "free"):
        family = "common"
    defence = min(1, target.defence[skill.attack] - vulnerability)
    return combined(min(1, absorbed), combined(defence, min(1, target.mitigation[family])))

def strike(attacker, target, skill, rules, behind = False, miss_debuff = 0, damage_factor = 1, vulnerability = 0):
    """Plays a skill against an enemy.

    Returns a record: the `outcome`, the `grade` (hit, critical or devastate),
    the `damage`, and whether the skill's `effect` took hold or was `resisted`.
    """
    result = state(outcome = "hit", grade = "hit", damage = 0.0, effect = False, resisted = False)
    if chance(miss_chance(attacker, target, rules, miss_debuff)):
        result.outcome = "miss"
        return result

    absorbed = 0.0
    if skill.attack != "tactical":
        result.outcome, absorbed = roll_avoidance(attacker, target, skill.attack, behind)
        if result.outcome in ["block", "parry", "evade"]:
            return result

    # A tactical skill is resisted whole; a blow loses only the effect that it carries.
    if not skill.unresistable and (skill.attack == "tactical" or skill.effect != "none"):
        result.resisted = chance(resist_chance(attacker, target))
    if result.resisted and skill.attack == "tactical":
        result.outcome = "resist"
        return result
    result.effect = skill.effect != "none" and not result.resisted

    if skill.high > 0:
        critical, devastate = critical_chances(attacker, target.critical_defence)
        result.grade = roll_grade(critical, devastate)
        base = uniform(skill.low, skill.high) if result.grade == "hit" else skill.high
        dealt = base * (1 + attacker.mastery[skill.attack]) * multiplier(attacker, skill, result.grade, rules)
        result.damage = dealt * damage_factor * (1 - mitigation(attacker, target, skill, absorbed, vulnerability))
        if result.outcome == "hit":
            result.outcome = result.grade
    return result

def heal(healer, target, skill, rules):
    """Returns a heal's grade and its size. A critical heal multiplies the value rolled."""
    critical, devastate = critical_chances(healer, 0)
    grade = roll_grade(critical, devastate)
    base = uniform(skill.low, skill.high) * multiplier(healer, skill, grade, rules)
    return grade, base * max(0, 1 + healer.outgoing_healing) * max(0, 1 + target.incoming_healing)

def drained(attacker, skill, damage):
    """The morale drawn from damage dealt. Incoming healing plays no part."""
    return damage * skill.amount * max(0, 1 + attacker.outgoing_healing)
