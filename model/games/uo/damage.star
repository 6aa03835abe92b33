# What a weapon deals. Skills are in tenths (100.0 is 1000). The server works in
# whole numbers and truncates at every step, which is what makes breakpoints.

load("items.star", "WEAPONS", "listed_bonus")

def base_figures(fighter, shard):
    """The min, max and speed of the fighter's weapon."""
    weapon = WEAPONS[fighter.weapon]
    return shard.artefact if weapon.artefact else weapon

def weapon_skill(fighter):
    """The fighter's skill with the weapon in hand."""
    return getattr(fighter, WEAPONS[fighter.weapon].skill)

def weapon_bonus(fighter):
    """What material or magic adds. An artefact's magic comes from its wielder's skill."""
    grade, magic = fighter.weapon_grade, fighter.weapon_magic
    if WEAPONS[fighter.weapon].artefact:
        grade, magic = "none", weapon_skill(fighter) * 2 // 3
    from_magic = (magic // 70 + 1) * 5 // 2 if magic else 0
    return listed_bonus(fighter.weapon_material, grade) or from_magic

def weapon_damage(rolled, fighter, distance = 1):
    """The damage of a blow before shield and armour, given the weapon's roll."""
    damage = rolled * fighter.weapon_durability // fighter.weapon_max_durability
    damage = damage * (fighter.tactics + 500) // 1000
    damage += damage * fighter.str // 500
    damage += damage * fighter.anatomy // 5000
    damage = damage * (100 + weapon_skill(fighter) // 10) // 200
    damage += weapon_bonus(fighter)

    ranged = WEAPONS[fighter.weapon].skill == "archery"
    if ranged and distance <= 1 and not fighter.archer_ring:
        damage = damage * 2 // 3
    return damage
