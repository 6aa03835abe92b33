# The parameters that describe a fighter and the game's hidden figures, and the checks on them.

load("damage.star", "DAMAGE_TYPES")
load("defence.star", "SCHOOLS")
load("zones.star", "ZONES")

def figure(origin):
    return lambda default, doc, most, least = 0: param(default, min = least, max = most, doc = doc, origin = origin)

stated, recovered, assumed = figure("stated"), figure("recovered"), figure("assumed")

def points(doc):
    return stated(0, doc, 5000)

BASICS = {
    "level": stated(8, "Level: above 8 it wears down defence; below 8 it lowers the fighter's own caps", 21),
    "agility": stated(30, "Agility: dodge, antidodge and some damage; above 100, 5% absolute dodge", 500),
    "intuition": stated(30, "Intuition: crit, anticrit and some damage; above 100, 5% absolute crit", 500),
    "parry": points("Parry modifier, set against the opponent's"),
    "luck": assumed(0, "Luck: tilts every roll, by its lead over the opponent's", 500, least = -500),
}

OFFENCE = BASICS | {
    "strength": stated(30, "Strength: adds to every type of damage", 500),
    "damage_type": param("chopping", choices = list(DAMAGE_TYPES), origin = "stated",
                         doc = "The weapon's damage, which decides the stats that add to it"),
    "weapon_min": assumed(10, "The weapon's least roll", 1000),
    "weapon_max": assumed(20, "The weapon's greatest roll", 1000),
    "spell": param("none", choices = ["none"] + list(SCHOOLS), origin = "stated",
                   doc = "Attacks with magic of this school in place of the weapon"),
    "spell_damage": assumed(30, "A spell's base damage", 5000),
    "power": stated(0.0, "Power: the share added to damage", 10),
    "weakened": param(False, doc = "Deals half the base, and power does not count", origin = "stated"),
    "crit": points("Crit modifier from bonuses"),
    "crit_power": recovered(0, "A crit multiplies damage by 2 and a hundredth of this", 1000),
    "antidodge": points("Antidodge modifier from bonuses"),
    "aim": param("random", choices = ["random"] + ZONES, doc = "The zone to strike", origin = "recovered"),
}

COVERED = {zone: "clothing on the " + zone for zone in ZONES} | {
    "jewellery": "jewellery, on every zone",
    "shield": "the shield if one is carried, on every zone",
}

DEFENCE = BASICS | {
    "endurance": stated(30, "Endurance: hit points and both kinds of defence", 500, least = 1),
    "dodge": points("Dodge modifier from bonuses"),
    "anticrit": points("Anticrit modifier from bonuses"),
    "guard": param("random", choices = ["random", "none"] + ZONES, origin = "recovered",
                   doc = "The first of the neighbouring zones to block"),
    "shield": param(False, doc = "Carries a shield, and blocks three zones in place of two", origin = "recovered"),
    "shield_block": assumed(0.15, "The shield's chance to stop a blow that the block missed", 1),
    "armour": {name: stated(0, "N of the armour N+Kd from " + piece, 1000) for name, piece in COVERED.items()},
    "armour_die": {name: stated(0, "K of the armour N+Kd from " + piece, 1000) for name, piece in COVERED.items()},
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
    "curve": param("difference", choices = ["difference", "ratio"], origin = "assumed",
                   doc = "Crit and dodge: a straight line in the difference, or the ratio that a clone of the game uses"),
    "curve_scale": assumed(250, "On the straight line, the lead that would make a crit or a dodge certain", 10000, least = 1),
    "curve_cap": assumed(0.8, "The most that the straight line gives", 1),
    "parry_scale": assumed(250, "The lead that would make a parry certain, but for its cap of 50%", 10000, least = 1),
    "luck_scale": assumed(100, "The lead in luck that doubles the odds of a roll", 10000, least = 10),
    "absolute": {
        "dodge": assumed(0.01, "Everyone's chance to dodge, whatever the modifiers", 1),
        "parry": assumed(0.01, "Everyone's chance to parry, whatever the modifiers", 1),
        "shield_block": assumed(0.01, "Everyone's chance to shield-block, even with no shield", 1),
    },
    "modifier_per_stat": recovered(6, "Dodge from a point of agility, and crit from one of intuition", 50),
    "anti_per_stat": recovered(4, "Antidodge from a point of agility, and anticrit from one of intuition", 50),
    "defence_per_endurance": recovered(1.5, "Points of each defence from a point of endurance", 50),
    "cap_share": {
        "level_%s" % level: assumed(row.share, "The share of each defence cap that level %s may use" % level, 1)
        for level, row in table("level_caps.csv").items()
    },
}

def check_whole(name, value):
    if value % 1:
        fail("%s must be a whole number, not %s" % (name, value))

def check_offence(side, fighter):
    for name in ["level", "weapon_min", "weapon_max"]:
        check_whole(side + "." + name, getattr(fighter, name))
    if fighter.weapon_min > fighter.weapon_max:
        fail("%s.weapon_min is %d, above %s.weapon_max, which is %d" % (side, fighter.weapon_min, side, fighter.weapon_max))

def check_defence(side, fighter):
    check_whole(side + ".level", fighter.level)
    for name in COVERED:
        check_whole(side + ".armour_die." + name, getattr(fighter.armour_die, name))
