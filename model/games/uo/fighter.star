# The parameters that describe a fighter and the shard, and the checks on them.

load("@common/figures.star", "integer", "number", "option", "switch")
load("items.star", "ARMOURS", "GRADES", "LAYERS", "MATERIALS", "SHIELDS", "WEAPONS")

METALS = [name for name, material in MATERIALS.items() if material.kind == "metal"]

def skill(name):
    return number(1000, 0, 1200, name + ", in tenths: 1000 is 100.0", "stated")

def make(item, materials):
    """What a weapon, a suit of armour and a shield all have."""
    return {
        item + "_material": option("plain", materials, "What the %s is made of; a bonus from it displaces any magic" % item, "stated"),
        item + "_grade": option("none", GRADES, "The %s's magic, as a named grade" % item, "stated"),
        item + "_magic": number(0, 0, 5000, "The %s's magic, as a number; 0 is none" % item, "stated"),
        item + "_durability": number(50, 0, 1000, "The %s's durability now" % item, "stated"),
        item + "_max_durability": number(50, 1, 1000, "The %s's durability when new" % item, "stated"),
    }

BASICS = {
    "weapon": option("katana", WEAPONS, "The weapon in hand", "recovered"),
    "str": number(100, 0, 300, "Strength: adds to damage and to artefact armour", "stated"),
}

OFFENCE = BASICS | {
    "tactics": skill("Tactics"),
    "anatomy": skill("Anatomy"),
    "swordsmanship": skill("Skill with swords and axes"),
    "mace_fighting": skill("Skill with maces"),
    "fencing": skill("Skill with daggers and spears"),
    "archery": skill("Skill with bows"),
    "archer_ring": switch(False, "Wears the Great Elven Archer ring: a bow loses nothing at close range", "stated"),
} | make("weapon", METALS)

ARMOUR = {
    "armour": option("plate", ARMOURS, "The suit of armour", "recovered"),
    "wears": {
        layer: option("suit", ["suit"] + list(ARMOURS), "The piece on the %s, if it is not the suit's" % layer, "recovered")
        for layer in LAYERS
    },
    "spell_effects": number(0, 0, 10, "Protective spells in effect", "stated"),
    "potion_effects": number(0, 0, 10, "Protective potions in effect", "stated"),
    "quest_bonus": number(0, 0, 100, "Defence from quest items worn where no blow lands", "stated"),
} | make("armour", list(MATERIALS))

SHIELD = {
    "shield": option("metal", SHIELDS, "The shield; it goes unused with a bow or a two-handed weapon", "recovered"),
    "shield_size": number(-1, -1, 100, "The shield acts on this many blows in 75; -1 is its size in shields.csv"),
    "parrying": skill("Parrying"),
} | make("shield", METALS)

DEFENCE = BASICS | ARMOUR | SHIELD

FIGHTER = BASICS | {
    "dex": number(100, 0, 300, "Dexterity: shortens the swing", "recovered"),
    "hp": number(100, 1, 10000, "Hit points"),
} | OFFENCE | DEFENCE

DISTANCE = number(1, 0, 20, "Tiles between the fighters; it matters only to bows", "stated")

# Figures that the shard never published.
SHARD = {
    "layer_factor": number(10, 0, 100, "A layer's armour coefficient, over its per cent chance to be hit"),
    "effect_bonus": number(1, 0, 100, "Defence from each spell or potion in effect"),
    "artefact": {
        "min": integer(15, 0, 200, "An artefact weapon's least damage"),
        "max": integer(17, 0, 200, "An artefact weapon's most damage"),
        "speed": number(30, 1, 200, "An artefact weapon's speed"),
        "armour": number(40, 0, 200, "The base of dragon, titan, chrome and platinum armour"),
    },
}

def check_items(side, fighter, items):
    """Refuses equipment that cannot exist."""
    for item in items:
        name = side + "." + item
        now, new = getattr(fighter, item + "_durability"), getattr(fighter, item + "_max_durability")
        if now > new:
            fail("%s_durability is %s, above %s_max_durability, which is %s" % (name, now, name, new))
        if getattr(fighter, item + "_grade") != "none" and getattr(fighter, item + "_magic"):
            fail("%s_grade and %s_magic are two ways to give the same magic: set only one" % (name, name))

def check_shard(shard):
    """Refuses an artefact whose damage cannot be rolled."""
    least, most = shard.artefact.min, shard.artefact.max
    if least > most:
        fail("shard.artefact.min and shard.artefact.max must be in order, not %s and %s" % (least, most))

# Older shorthand, kept for the rules that load it. New rules use @common/figures.star.

def stated(default, doc, most, least = 0):
    return number(default, least, most, doc, "stated")

def assumed(default, doc, most, least = 0):
    return number(default, least, most, doc, "assumed")
