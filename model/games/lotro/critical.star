# Critical and devastating hits.

load("curves.star", "CURVES", "percent")

def critical_chances(attacker, critical_defence):
    """Returns the critical and the devastate chance. Critical defence cuts the rating behind both."""
    rating = attacker.critical_rating - critical_defence
    critical = percent(CURVES["critical"], rating, attacker.level) + attacker.critical_bonus
    devastate = percent(CURVES["devastate"], rating, attacker.level) + attacker.devastate_bonus
    return max(0, critical), max(0, devastate)

def roll_grade(critical, devastate):
    """One roll: devastate, then critical."""
    luck = uniform(0, 1)
    if luck < devastate:
        return "devastate"
    return "critical" if luck < devastate + critical else "hit"

def multiplier(attacker, skill, grade, rules):
    """What a hit or a heal of this grade is multiplied by."""
    if grade == "hit":
        return 1.0
    tactical = skill.attack == "tactical"
    if skill.multiplier:
        factor = skill.multiplier
    elif skill.auto_attack:
        factor = 1.25
    else:
        factor = rules.tactical_multiplier if tactical else 1.5
    factor += attacker.critical_multiplier_bonus + (attacker.fate_multiplier if tactical else 0)
    if grade == "devastate":
        factor += rules.devastate_multiplier + skill.devastate_multiplier + attacker.devastate_multiplier_bonus
    return max(0, factor)
