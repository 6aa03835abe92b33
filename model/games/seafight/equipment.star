# Bonuses, and how those of the mounted pieces combine. Every figure in
# equipment.csv and cannons.csv is assumed. builds.csv has a column for each
# build, with the number of each piece that it mounts.

load("@common/figures.star", "figure", "one_of")

# These add up over the pieces.
ABSOLUTE = {
    "elite_bonus": "EAB2: added to the cannons' elite-ammunition bonus",
    "burn_bonus": "DoTB: added to a ball's damage over time",
    "breach_range": "Added to the range of a submarine's breach",
    "hit_points": "Hit points",
    "voodoo_points": "Voodoo points",
}

# These are fractions, and are averaged.
RELATIVE = {
    "elite_percent": "EAB%: raises the elite bonus",
    "damage": "D: damage to any target",
    "damage_player": "Damage to players",
    "damage_npc": "Damage to NPCs",
    "damage_building": "Damage to buildings",
    "occult": "Raises a ball's occult part",
    "piercing": "Raises a ball's piercing part",
    "black_powder": "Damage while a powder is active",
    "critical_chance": "Chance that a volley is critical",
    "critical_damage": "CD: damage added by a critical volley",
    "hit": "HP: hit chance; what is over 1 only offsets dodge",
    "hit_npc": "Hit chance against NPCs",
    "effect_chance": "Added to the chance of a ball's effect",
    "lifesteal": "Raises what lifesteal balls restore",
    "burn_percent": "DoTB%: raises damage over time",
    "rocket_damage": "Raises rocket damage",
    "zone_damage": "Raises the damage of its PvP zones",
    "elite_prevention": "EAP: cuts the attacker's elite bonus",
    "damage_prevention": "DP: comes off the attacker's damage bonus",
    "armour": "A: works like damage prevention",
    "aventurine": "Armour while Agwe's armour or super armour is active",
    "critical_prevention": "CDP: comes off critical damage",
    "dodge": "DC: comes off the attacker's hit chance",
    "dodge_npc": "Dodge against NPCs",
    "effect_evasion": "Comes off the chance of a ball's effect",
    "burn_reduction": "DoTR: cuts damage over time",
    "rocket_prevention": "Cuts rocket damage",
    "zone_prevention": "Cuts the damage of PvP zones",
}

BONUSES = ABSOLUTE | RELATIVE

def piece(name, kind, bonuses):
    """A piece with no kind is a kind of its own."""
    for bonus in bonuses:
        one_of(bonus, list(BONUSES) + ["cannon_bonus"], "%r has the unknown bonus" % name)
    return state(kind = kind or name, bonuses = bonuses)

def read_piece(name, row):
    pairs = [(row.bonus, "amount"), (row.second_bonus, "second_amount")]
    return piece(name, row.kind, {bonus: figure(row, column, "piece %r" % name, signed = True) for bonus, column in pairs if bonus})

def read_cannon(name, row):
    """A cannon's own elite bonus, EAB, is averaged, so it is kept apart from EAB2."""
    return piece(name, "cannon", {
        "cannon_bonus" if column == "elite_bonus" else column: figure(row, column, "cannon %r" % name, signed = True)
        for column in dir(row)
        if column != "cannon"
    })

def read_builds(rows, pieces):
    builds = {}
    for name, row in rows.items():
        one_of(name, pieces, "a build mounts the unknown piece")
        for build in dir(row):
            if build != "piece":
                builds.setdefault(build, []).append((pieces[name], figure(row, build, "piece %r" % name)))
    return builds

PIECES = {name: read_piece(name, row) for name, row in table("equipment.csv").items()}
CANNONS = {name: read_cannon(name, row) for name, row in table("cannons.csv").items()}
BUILDS = read_builds(table("builds.csv"), PIECES)

def combine(mounted):
    """The bonuses from a list of (piece, count).

    Relative values are averaged by count within a kind, and the kinds then add.
    Every level of a piece is its own term, and a piece without the bonus dilutes it.
    """
    mounted = [(p, count) for p, count in mounted if count != 0]
    in_kind = {}
    for p, count in mounted:
        if count < 0:
            fail("a ship cannot mount %s pieces of the kind %r" % (count, p.kind))
        in_kind[p.kind] = in_kind.get(p.kind, 0) + count

    totals = {bonus: 0.0 for bonus in list(BONUSES) + ["cannon_bonus"]}
    for p, count in mounted:
        for bonus, amount in p.bonuses.items():
            totals[bonus] += amount * count if bonus in ABSOLUTE else amount * count / in_kind[p.kind]
    return totals
