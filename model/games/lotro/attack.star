# The Lord of the Rings Online (2012): one attack by a on b, or one heal.
#
# Give each rating as the character panel shows it, with what the stats add
# already in it. Stats under `extra` go on top, through the class's conversions.
#
# Metrics: damage, the label outcome, critical (critical or devastating,
# partials included), effect (if the skill has one) and healing (if it heals).

load("@common/figures.star", "number", "option", "switch")
load("@timing/clock.star", "log")
load("assumptions.star", "ATTACK_RULES")
load("character.star", "character")
load("panel.star", "BONUSES", "CLASSES", "RATINGS", "STATS", "entries", "from_stats", "total")
load("skills.star", "SKILLS")
load("strike.star", "drained", "heal", "stacked", "strike")

def side(profession, ratings, bonuses):
    return {
        "profession": option(profession, CLASSES, "Class: picks the armour curve and what stats give", "recovered"),
        "level": number(75, 1, 150, "Level", "stated"),
        "extra": {stat: number(0, -2000, 2000, "%s added to the panel" % stat.title()) for stat in STATS},
    } | {
        name: number(rating, 0, 200000, RATINGS[name])
        for name, rating in ratings.items()
    } | {
        name: number(0.0, -1, 1, BONUSES[name])
        for name in bonuses
    }

OFFENCE = {"critical": 5000, "finesse": 2000, "physical_mastery": 18000, "tactical_mastery": 10000}
DEFENCE = {name: 0 for name in RATINGS if name not in OFFENCE} | {
    "armour": 4000, "block": 2500, "parry": 2500, "evade": 2500, "resistance": 5000,
}
OFFENCE_BONUSES = ["accuracy_bonus", "critical_bonus", "devastate_bonus", "critical_multiplier_bonus",
                   "devastate_multiplier_bonus", "finesse_bonus", "healing_bonus"]
DEFENCE_BONUSES = [name for name in BONUSES if name not in OFFENCE_BONUSES + ["threat_bonus", "speed_bonus"]]

params = {
    "a": {
        "skill": option("heavy_strike", [name for name, skill in SKILLS.items() if skill.aim != "self"], "The skill used"),
    } | side("champion", OFFENCE, OFFENCE_BONUSES) | {
        "agility": number(400, 0, 5000, "Agility on the panel; here it only lowers the miss chance"),
        "fate": number(400, 0, 5000, "Fate on the panel; here it only raises the tactical critical multiplier"),
        "sword": switch(False, "Wields a sword, which misses less"),
        "upgrade": option("critical", list(OFFENCE) + STATS, "The rating or stat that gets upgrade_points"),
        "upgrade_points": number(0, 0, 50000, "Points added to the upgrade, to set one against another"),
        "damage_buff": number(0.0, 0, 5, "The sum of the increases to outgoing damage"),
        "damage_debuff": number(0.2, 0, 1, "The size of each outgoing-damage debuff"),
        "damage_debuffs": option(0, range(6), "How many of those debuffs are on"),
        "miss_debuff": number(0.0, 0, 1, "Miss chance added by debuffs"),
    },
    "b": side("mob", DEFENCE, DEFENCE_BONUSES) | {
        "vulnerability": number(0.0, 0, 5, "The sum of the incoming-damage debuffs"),
    },
    "position": option("front", ["front", "side", "behind"], "Where a stands; the side counts as the front", "stated"),
    "rules": ATTACK_RULES,
}

def enter(side, upgrade, sword, rules):
    profession = CLASSES[side.profession]
    added = total(entries(side.extra), upgrade)
    return character(profession, side.level, total(entries(side), added, from_stats(profession, added)), sword, rules)

def trial(p):
    a = enter(p.a, {p.a.upgrade: p.a.upgrade_points}, p.a.sword, p.rules)
    b = enter(p.b, {}, False, p.rules)
    skill = SKILLS[p.a.skill]

    if skill.aim == "ally":
        grade, healing = heal(a, b, skill, p.rules)
        log(skill.induction, "a's %s heals b for %d (%s)" % (skill.name, round(healing), grade))
        return {"damage": 0, "outcome": grade, "critical": grade != "hit", "healing": healing}

    blow = strike(
        a, b, skill, p.rules,
        behind = p.position == "behind",
        miss_debuff = p.a.miss_debuff,
        damage_factor = stacked([p.a.damage_buff] + [-p.a.damage_debuff] * p.a.damage_debuffs),
        vulnerability = p.b.vulnerability,
    )
    log(skill.induction, "a's %s on b: %s, %d damage" % (skill.name, blow.outcome, round(blow.damage)))
    return {
        "damage": blow.damage,
        "outcome": blow.outcome,
        "critical": blow.grade != "hit",
        "effect": blow.effect if skill.effect != "none" else None,
        "healing": drained(a, skill, blow.damage if blow.effect else 0) if skill.effect == "drain" else None,
    }
