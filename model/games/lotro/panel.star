# The character panel: a dict of stats, ratings and flat bonuses, and what the
# five stats add to it. Classes (classes.csv) and all conversions but Fate's are
# recovered; the monster_player and mob rows are assumed.

load("@common/figures.star", "number")

CLASSES = table("classes.csv")

STATS = ["might", "agility", "vitality", "will", "fate"]

RATINGS = {
    "critical": "Critical rating; it also gives the chance to devastate",
    "finesse": "Finesse rating: cuts the target's avoidance and resistance",
    "physical_mastery": "Physical mastery rating: melee and ranged damage",
    "tactical_mastery": "Tactical mastery rating: tactical damage and outgoing healing",
    "armour": "Armour value",
    "block": "Block rating",
    "parry": "Parry rating",
    "evade": "Evade rating",
    "ranged_block": "Block rating added against ranged attacks",
    "ranged_evade": "Evade rating added against ranged attacks",
    "resistance": "Resistance rating, against tactical skills and carried effects",
    "critical_defence": "Critical defence rating: comes off the attacker's critical rating",
    "incoming_healing": "Incoming healing rating",
    "melee_defence": "Melee defence rating",
    "ranged_defence": "Ranged defence rating",
    "tactical_defence": "Tactical defence rating",
    "physical_mitigation": "Physical mitigation rating, besides armour",
    "tactical_mitigation": "Tactical mitigation rating, besides armour",
}

# Fractions that go on top of a curve, past its cap.
BONUSES = {
    "accuracy_bonus": "Taken off the miss chance by talents",
    "critical_bonus": "Added to the critical chance",
    "devastate_bonus": "Added to the chance to devastate",
    "critical_multiplier_bonus": "Added to the critical multiplier, and so to devastate's",
    "devastate_multiplier_bonus": "Added to the devastate multiplier alone",
    "finesse_bonus": "Added to finesse",
    "healing_bonus": "Added to outgoing healing",
    "threat_bonus": "Added to all threat made",
    "speed_bonus": "A standing run-speed bonus that stacks",
    "block_bonus": "Added to the block chance",
    "parry_bonus": "Added to the parry chance",
    "evade_bonus": "Added to the evade chance",
    "ranged_block_bonus": "Added to full and partial block against ranged attacks",
    "ranged_evade_bonus": "Added to full and partial evade against ranged attacks",
    "partial_bonus": "Added to each partial chance",
    "absorb_bonus": "Added by relics to what a partial absorbs",
    "resistance_bonus": "Added to the chance to resist",
    "incoming_healing_bonus": "Added to incoming healing",
    "defence_bonus": "Added to melee, ranged and tactical defence",
    "mitigation_bonus": "Added to the mitigation of each damage type",
}

ENTRIES = STATS + ["morale", "power"] + list(RATINGS) + list(BONUSES)

# The parameters that add to a build's gear in the timed scenarios.
EXTRA = {
    name: number(0, -200000, 200000, "Added to the build's %s" % name.replace("_", " "))
    for name in STATS + ["morale", "power", "armour", "critical", "finesse", "physical_mastery",
                         "tactical_mastery", "resistance"]
} | {
    name: number(0.0, -10, 10, BONUSES[name])
    for name in ["accuracy_bonus", "critical_bonus"]
}

def entries(record):
    """The panel entries that a table row or a group of parameters gives."""
    return {name: getattr(record, name) or 0 for name in dir(record) if name in ENTRIES}

def total(*parts):
    """A whole panel: the sum of the parts, each a dict of some entries."""
    panel = {name: 0 for name in ENTRIES}
    for part in parts:
        for name, value in part.items():
            panel[name] += value
    return panel

def from_stats(profession, points):
    """What the five stats among `points` add to the rest of a panel."""
    might, agility, vitality, will, fate = [points.get(stat, 0) for stat in STATS]
    return {
        "morale": profession.morale_per_vitality * vitality,
        "power": 3 * will,
        "critical": 1.75 * (agility + fate),
        "resistance": 2 * (vitality + will),
        "block": 4 * might,
        "parry": profession.parry_per_might * might + 4 * agility,
        "evade": 4 * agility,
        "physical_mitigation": 2 * (might + vitality),
        "tactical_mitigation": 4 * vitality + 2 * will,
        "physical_mastery": (profession.physical_per_might * might +
                             profession.physical_per_agility * agility +
                             profession.physical_per_will * will),
        "tactical_mastery": profession.tactical_per_will * will + profession.tactical_per_agility * agility,
    }
