# The parameters that describe a fighter and the game's hidden figures, and the checks on them.

load("@common/figures.star", "integer", "number", "option", "switch")
load("damage.star", "DAMAGE_TYPES")
load("defence.star", "SCHOOLS")
load("zones.star", "ZONES")

def points(doc):
    return number(0, 0, 5000, doc, "stated")

BASICS = {
    "level": integer(8, 0, 21, "Level: above 8 it wears down defence; below 8 it lowers the fighter's own caps", "stated"),
    "agility": number(30, 0, 500, "Agility: dodge, antidodge and some damage; above 100, 5% absolute dodge", "stated"),
    "intuition": number(30, 0, 500, "Intuition: crit, anticrit and some damage; above 100, 5% absolute crit", "stated"),
    "parry": points("Parry modifier, set against the opponent's"),
    "luck": number(0, -500, 500, "Luck: tilts every roll, by its lead over the opponent's"),
}

OFFENCE = BASICS | {
    "strength": number(30, 0, 500, "Strength: adds to every type of damage", "stated"),
    "damage_type": option("chopping", DAMAGE_TYPES, "The weapon's damage, which decides the stats that add to it", "stated"),
    "weapon_min": integer(10, 0, 1000, "The weapon's least roll"),
    "weapon_max": integer(20, 0, 1000, "The weapon's greatest roll"),
    "spell": option("none", ["none"] + list(SCHOOLS), "Attacks with magic of this school in place of the weapon", "stated"),
    "spell_damage": number(12, 0, 5000, "A spell's base damage"),
    "intellect": number(0, 0, 500, "Intellect: adds to a spell's damage"),
    "power": number(0.0, 0, 10, "Power: the share added to damage", "stated"),
    "weakened": switch(False, "Deals half the base, and power does not count", "stated"),
    "crit": points("Crit modifier from bonuses"),
    "crit_power": number(0, 0, 1000, "A crit multiplies damage by 2 and a hundredth of this", "recovered"),
    "antidodge": points("Antidodge modifier from bonuses"),
    "aim": option("random", ["random"] + ZONES, "The zone to strike", "recovered"),
}

COVERED = {zone: "clothing on the " + zone for zone in ZONES} | {
    "jewellery": "jewellery, on every zone",
    "shield": "the shield if one is carried, on every zone",
}

DEFENCE = BASICS | {
    "endurance": number(30, 1, 500, "Endurance: hit points and both kinds of defence", "stated"),
    "dodge": points("Dodge modifier from bonuses"),
    "anticrit": points("Anticrit modifier from bonuses"),
    "guard": option("random", ["random", "none"] + ZONES, "The first of the neighbouring zones to block", "recovered"),
    "shield": switch(False, "Carries a shield, and blocks three zones in place of two", "recovered"),
    "shield_block": number(0.15, 0, 1, "The shield's chance to stop a blow that the block missed"),
    "armour": {name: number(0, 0, 1000, "N of the armour N+Kd from " + piece, "stated") for name, piece in COVERED.items()},
    "armour_die": {name: integer(0, 0, 1000, "K of the armour N+Kd from " + piece, "stated") for name, piece in COVERED.items()},
    "defence": {
        "general": points("Physical defence from items that cover every zone, such as the lich's set"),
        "effects": points("Physical defence from elixirs and scrolls"),
    } | {
        zone: points("Physical defence of the " + zone) for zone in ZONES
    } | {
        name: points("Defence against %s damage" % name) for name in DAMAGE_TYPES
    },
    "magic_defence": {
        "general": points("Defence against all magic, from items"),
        "effects": points("Defence against all magic, from elixirs and scrolls"),
    } | {
        name: points("Defence against %s magic" % name) for name, school in SCHOOLS.items() if school.own_defence
    },
}

RULES = {
    "curve": option("difference", ["difference", "ratio"],
                    "Crit and dodge: a straight line in the difference, or the ratio that a clone of the game uses"),
    "curve_scale": number(250, 1, 10000, "On the straight line, the lead that would make a crit or a dodge certain"),
    "curve_cap": number(0.8, 0, 1, "The most that the straight line gives"),
    "parry_scale": number(250, 1, 10000, "The lead that would make a parry certain, but for its cap of 50%"),
    "luck_scale": number(100, 10, 10000, "The lead in luck that doubles the odds of a roll"),
    "absolute": {
        "dodge": number(0.01, 0, 1, "Everyone's chance to dodge, whatever the modifiers"),
        "parry": number(0.01, 0, 1, "Everyone's chance to parry, whatever the modifiers"),
        "shield_block": number(0.01, 0, 1, "Everyone's chance to shield-block, even with no shield"),
    },
    "modifier_per_stat": number(6, 0, 50, "Dodge from a point of agility, and crit from one of intuition", "recovered"),
    "anti_per_stat": number(4, 0, 50, "Antidodge from a point of agility, and anticrit from one of intuition", "recovered"),
    "defence_per_endurance": number(1.5, 0, 50, "Points of each defence from a point of endurance", "recovered"),
    "damage_per_intellect": number(0.25, 0, 50, "A spell's damage from a point of intellect"),
    "cap_share": {
        "level_%s" % level: number(row.share, 0, 1, "The share of each defence cap that level %s may use" % level)
        for level, row in table("level_caps.csv").items()
    },
}

def check_offence(side, fighter):
    if fighter.weapon_min > fighter.weapon_max:
        fail("%s.weapon_min is %d, above %s.weapon_max, which is %d" % (side, fighter.weapon_min, side, fighter.weapon_max))

# Older shorthand, kept for the rules that load it. New rules use @common/figures.star.

def figure(origin):
    return lambda default, doc, most, least = 0: number(default, least, most, doc, origin)

stated, recovered, assumed = figure("stated"), figure("recovered"), figure("assumed")

def check_whole(name, value):
    if value != int(value):
        fail("%s must be a whole number, not %s" % (name, value))

def check_defence(side, fighter):
    check_whole(side + ".level", fighter.level)
    for name in COVERED:
        check_whole(side + ".armour_die." + name, getattr(fighter.armour_die, name))
