# Reads and checks a table of skills. Every figure in skills.csv is assumed;
# an empty cell is 0, or none.

load("@common/figures.star", "figure", "one_of")
load("assumptions.star", "THREAT_GRADES")

# Each damage type and the family that mitigates it.
FAMILIES = {
    "common": "common",
    "beleriand": "ancient", "westernesse": "ancient", "ancient_dwarf": "ancient",
    "shadow": "tactical", "fire": "tactical", "frost": "tactical", "lightning": "tactical", "acid": "tactical",
    "light": "light",
}

CONTROLS = ["daze", "stun", "conjunction_stun", "knockdown", "root", "fear", "disarm", "silence"]
MODIFIERS = ["miss", "damage", "vulnerability", "induction", "attack_duration", "haste"]
CURES = ["cure_control", "cure_wound", "cure_fear"]
LASTING = CONTROLS + MODIFIERS + ["slow", "force"]
EFFECTS = LASTING + CURES + ["interrupt", "drain", "transfer", "drop_threat", "none"]

TRAITS = [
    "auto_attack",  # crits for 1.25
    "weapon",  # needs the main melee weapon
    "lands_late",  # lands at the end of the animation, not the start
    "unresistable",
    "potion",  # works under any control
    "stacks",  # a haste that adds to others
    "provokes",  # a debuff that puts its user on a mob's list
    "provokes_always",  # even when it is resisted
]

FIGURES = ["induction", "animation", "duration", "range", "power", "cooldown", "low", "high",
           "seconds", "legacy", "multiplier", "devastate_multiplier"]
SIGNED = ["amount", "threat_bonus"]

def read_skill(name, row):
    where = "skill %r has the unknown " % name
    figures = {column: figure(row, column, "skill %r" % name, signed = column in SIGNED) for column in FIGURES + SIGNED}
    if figures["low"] > figures["high"]:
        fail("skill %r has a low above its high" % name)
    if figures["induction"] + figures["animation"] == 0:
        fail("skill %r takes no time: give it an induction or an animation" % name)
    if row.effect in LASTING and figures["seconds"] == 0:
        fail("skill %r needs seconds for its %s" % (name, row.effect))
    traits = [one_of(trait, TRAITS, where + "trait") for trait in (row.traits or "").split()]
    return state(
        name = name,
        attack = one_of(row.attack, ["melee", "ranged", "tactical"], where + "attack"),
        aim = one_of(row.aim, ["foe", "self", "ally"], where + "aim"),
        pace = one_of(row.pace, ["normal", "fast", "immediate"], where + "pace"),
        family = FAMILIES[one_of(row.damage_type or "common", FAMILIES, where + "damage type")],
        effect = one_of(row.effect or "none", EFFECTS, where + "effect"),
        threat = one_of(row.threat or "none", THREAT_GRADES + ["none"], where + "threat grade"),
        **(figures | {trait: trait in traits for trait in TRAITS})
    )

def read_skills(rows):
    return {name: read_skill(name, row) for name, row in rows.items()}

SKILLS = read_skills(table("skills.csv"))
