# A character: a panel turned into the chances and factors that combat uses.
# None of them depends on the opponent, so work them out once, before a fight.

load("curves.star", "CURVES", "percent")

def character(profession, level, panel, sword, rules):
    """`profession` is a row of classes.csv, and `rules` the group ATTACK_RULES."""

    def worth(curve, rating, cap = None):
        return percent(CURVES[curve], panel[rating], level, cap)

    fate = max(0, panel["fate"])
    physical = worth("mastery", "physical_mastery")
    return state(
        level = level,
        people = profession.people,
        morale = panel["morale"],
        power = panel["power"],
        morale_per_minute = 1.5 * fate,
        power_per_minute = 30 * math.sqrt(fate),
        speed_bonus = panel["speed_bonus"],
        threat_bonus = panel["threat_bonus"],

        accuracy = (panel["agility"] * rules.accuracy_per_agility + panel["accuracy_bonus"] +
                    (rules.sword_accuracy if sword else 0)),
        finesse = max(0, worth("finesse", "finesse", rules.finesse_cap) + panel["finesse_bonus"]),
        mastery = {"melee": physical, "ranged": physical, "tactical": worth("mastery", "tactical_mastery")},
        outgoing_healing = worth("outgoing_healing", "tactical_mastery") + panel["healing_bonus"],
        critical_rating = panel["critical"],
        critical_bonus = panel["critical_bonus"],
        devastate_bonus = panel["devastate_bonus"],
        critical_multiplier_bonus = panel["critical_multiplier_bonus"],
        devastate_multiplier_bonus = panel["devastate_multiplier_bonus"],
        fate_multiplier = rules.fate_multiplier * math.sqrt(fate + 44) / 93,

        full = avoidance("avoidance", panel, level, panel["block_bonus"], panel["parry_bonus"], panel["evade_bonus"]),
        partial = avoidance("partial", panel, level, panel["partial_bonus"], panel["partial_bonus"], panel["partial_bonus"]),
        absorb_bonus = panel["absorb_bonus"],
        resistance = worth("resistance", "resistance", rules.resistance_cap) + panel["resistance_bonus"],
        critical_defence = panel["critical_defence"],
        incoming_healing = worth("incoming_healing", "incoming_healing") + panel["incoming_healing_bonus"],
        defence = {
            attack: worth("defence", attack + "_defence", rules.defence_cap) + panel["defence_bonus"]
            for attack in ["melee", "ranged", "tactical"]
        },
        mitigation = mitigation(profession, panel, level, rules),
    )

def avoidance(curve, panel, level, block_bonus, parry_bonus, evade_bonus):
    """Block, parry and evade on one curve. Against arrows, ratings add before it and percents after."""

    def share(rating, bonus):
        return max(0.0, percent(CURVES[curve], rating, level) + bonus)

    return state(
        block = share(panel["block"], block_bonus),
        parry = share(panel["parry"], parry_bonus),
        evade = share(panel["evade"], evade_bonus),
        ranged_block = share(panel["block"] + panel["ranged_block"], block_bonus + panel["ranged_block_bonus"]),
        ranged_evade = share(panel["evade"] + panel["ranged_evade"], evade_bonus + panel["ranged_evade_bonus"]),
    )

def mitigation(profession, panel, level, rules):
    """The share of each family of damage that is stopped. The class picks the curve."""
    armour, physical, tactical = panel["armour"], panel["physical_mitigation"], panel["tactical_mitigation"]
    ratings = {
        "common": physical + armour,
        "ancient": physical + rules.ancient_armour_share * armour,
        "tactical": tactical + 0.2 * armour,
        "light": (0 if profession.people == "free" else tactical) + 0.2 * armour,
    }
    curve = CURVES[profession.armour_class + "_armour"]
    cap = rules.heavy_armour_cap if profession.armour_class == "heavy" else None
    return {
        family: percent(curve, rating, level, cap) + panel["mitigation_bonus"]
        for family, rating in ratings.items()
    }
