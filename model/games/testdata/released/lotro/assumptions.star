# The figures that the guide guesses or does not give. Scenarios offer them as
# the group `rules`, and the mechanics take that group as an argument.

load("@timing/figures.star", "number", "option", "switch")

ATTACK_RULES = {
    "finesse_cap": number(0.5, 0, 1, "The most finesse that a rating gives"),
    "resistance_cap": number(0.5, 0, 1, "The most resistance that a rating gives"),
    "defence_cap": number(0.15, 0, 1, "The most melee, ranged or tactical defence that a rating gives"),
    "heavy_armour_cap": number(0.7, 0, 1, "Where the heavy armour curve ends; later tables stop at 0.6", "stated"),
    "ancient_armour_share": number(0.2, 0, 1, "Armour that counts against Beleriand, Westernesse and " +
                                              "ancient-dwarf damage between free peoples; the guide also says 1", "stated"),
    "far_miss": number(0.5, 0, 1, "Miss chance against a target five or more levels higher"),
    "accuracy_per_agility": number(0.00005, 0, 0.001, "Miss chance removed by a point of Agility"),
    "sword_accuracy": number(0.01, 0, 0.1, "Miss chance removed by a sword"),
    "tactical_multiplier": number(1.5, 1, 5, "Critical multiplier of tactical skills and heals"),
    "fate_multiplier": number(1.0, 0, 5, "How much of sqrt(Fate + 44) / 93 is added to that multiplier"),
    "devastate_multiplier": number(0.5, 0, 5, "What devastate adds to the critical multiplier"),
}

FIGHT_RULES = ATTACK_RULES | {
    "attack_duration_stacking": option("mixed", ["mixed", "add"],
                                       "mixed: increases add and decreases multiply; add: all of them add"),
    "run_speed": number(7.0, 0, 20, "Metres a second at 100% speed"),
    "fear_slow": number(0.5, 0, 1, "How much fear slows"),
    "beat": number(0.5, 0.1, 2, "Seconds between moves, and between an idle fighter's looks at their skills"),
}

DUEL_RULES = FIGHT_RULES | {
    "mount_speed": number(1.62, 1, 3, "A mount's speed, where running is 1"),
    "broken_legs_slow": number(0.3, 0, 1, "How much broken legs slow"),
    "broken_legs_add": switch(True, "Broken legs add to other slows; otherwise only the strongest counts"),
}

THREAT_GRADES = ["slight", "moderate", "high", "great"]

FELLOWSHIP_RULES = FIGHT_RULES | {
    "threat_unit": number(100.0, 0, 10000, "T: the threat in one unit of a skill's own modifier"),
    "threat_grades": {
        grade: number(units, 0, 20, "x: units of threat in a %s modifier" % grade)
        for grade, units in zip(THREAT_GRADES, [1.0, 2.0, 3.0, 5.0])
    },
    "legacy_threat": number(25.0, 0, 1000, "F: the threat in one rank of a legacy"),
    "threat_critical": number(0.05, 0, 1, "Base critical chance of a threat modifier"),
    "threat_devastate": number(0.01, 0, 1, "Base devastate chance of a threat modifier"),
    "critical_threat": number(0.0, 0, 5, "Extra share of threat from critical damage and healing (untested in the guide)"),
    "first_blow_threat": number(0.0, 0, 100000, "Extra threat for hurting a mob whose list is empty (untested in the guide)"),
    "sight": number(20.0, 0, 100, "Metres within which a mob sees a fellow"),
    "leash": number(10.0, 0.5, 120, "Seconds for which a mob in the open world bears a target out of its reach"),
    "manoeuvre_damage": number(500.0, 0, 10000, "Damage that each fellow adds to a fellowship manoeuvre"),
}
