# The parameters that describe a fighter and the shard, and the checks on them.

load("items.star", "ARMOURS", "GRADES", "LAYERS", "MATERIALS", "SHIELDS", "WEAPONS")

METALS = [name for name, material in MATERIALS.items() if material.kind == "metal"]

def stated(default, doc, most, least = 0):
    return param(default, min = least, max = most, doc = doc, origin = "stated")

def assumed(default, doc, most, least = 0):
    return param(default, min = least, max = most, doc = doc, origin = "assumed")

def skill(name):
    return stated(1000, name + ", in tenths: 1000 is 100.0", 1200)

def make(item, materials):
    """What a weapon, a suit of armour and a shield all have."""
    return {
        item + "_material": param("plain", choices = materials, origin = "stated",
                                  doc = "What the %s is made of; a bonus from it displaces any magic" % item),
        item + "_grade": param("none", choices = list(GRADES), origin = "stated",
                               doc = "The %s's magic, as a named grade" % item),
        item + "_magic": stated(0, "The %s's magic, as a number; 0 is none" % item, 5000),
        item + "_durability": stated(50, "The %s's durability now" % item, 1000),
        item + "_max_durability": stated(50, "The %s's durability when new" % item, 1000, least = 1),
    }

BASICS = {
    "weapon": param("katana", choices = list(WEAPONS), doc = "The weapon in hand", origin = "recovered"),
    "str": stated(100, "Strength: adds to damage and to artefact armour", 300),
}

OFFENCE = BASICS | {
    "tactics": skill("Tactics"),
    "anatomy": skill("Anatomy"),
    "swordsmanship": skill("Skill with swords and axes"),
    "mace_fighting": skill("Skill with maces"),
    "fencing": skill("Skill with daggers and spears"),
    "archery": skill("Skill with bows"),
    "archer_ring": param(False, origin = "stated",
                         doc = "Wears the Great Elven Archer ring: a bow loses nothing at close range"),
} | make("weapon", METALS)

ARMOUR = {
    "armour": param("plate", choices = list(ARMOURS), doc = "The suit of armour", origin = "recovered"),
    "wears": {
        layer: param("suit", choices = ["suit"] + list(ARMOURS), origin = "recovered",
                     doc = "The piece on the %s, if it is not the suit's" % layer)
        for layer in LAYERS
    },
    "spell_effects": stated(0, "Protective spells in effect", 10),
    "potion_effects": stated(0, "Protective potions in effect", 10),
    "quest_bonus": stated(0, "Defence from quest items worn where no blow lands", 100),
} | make("armour", list(MATERIALS))

SHIELD = {
    "shield": param("metal", choices = list(SHIELDS), origin = "recovered",
                    doc = "The shield; it goes unused with a bow or a two-handed weapon"),
    "shield_size": assumed(60, "The shield acts on this many blows in 75", 100),
    "parrying": skill("Parrying"),
} | make("shield", METALS)

DEFENCE = BASICS | ARMOUR | SHIELD

FIGHTER = BASICS | {
    "dex": param(100, min = 0, max = 300, doc = "Dexterity: shortens the swing", origin = "recovered"),
    "hp": assumed(100, "Hit points", 10000, least = 1),
} | OFFENCE | DEFENCE

DISTANCE = stated(1, "Tiles between the fighters; it matters only to bows", 20)

# Figures that the shard never published.
SHARD = {
    "layer_factor": assumed(10, "A layer's armour coefficient, over its per cent chance to be hit", 100),
    "effect_bonus": assumed(1, "Defence from each spell or potion in effect", 100),
    "artefact": {
        "min": assumed(15, "An artefact weapon's least damage", 200),
        "max": assumed(17, "An artefact weapon's most damage", 200),
        "speed": assumed(30, "An artefact weapon's speed", 200, least = 1),
        "armour": assumed(40, "The base of dragon, titan, chrome and platinum armour", 200),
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
    if least > most or least % 1 or most % 1:
        fail("shard.artefact.min and shard.artefact.max must be whole and in order, not %s and %s" % (least, most))
