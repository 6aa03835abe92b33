# What a shield stops. A bigger one acts more often, and absorbs more when it does.

load("items.star", "SHIELDS", "WEAPONS", "listed_bonus")

SURE_SIZE = 75  # a shield of this size acts on every blow

def holds_shield(fighter):
    """Bows and two-handed weapons leave no hand for a shield."""
    return fighter.shield != "none" and not WEAPONS[fighter.weapon].two_handed

def shield_size(fighter):
    """The size in the table, unless the fighter sets one."""
    return SHIELDS[fighter.shield].size if fighter.shield_size < 0 else fighter.shield_size

def parries(fighter):
    """Rolls whether the shield acts on a blow."""
    return holds_shield(fighter) and randint(0, SURE_SIZE - 1) < shield_size(fighter)

def shield_absorbs(fighter):
    """What the shield takes off a blow when it acts."""
    absorbed = SHIELDS[fighter.shield].base
    bonus = listed_bonus(fighter.shield_material, fighter.shield_grade)
    if bonus:
        absorbed += bonus + 9
    elif fighter.shield_magic:
        absorbed += fighter.shield_magic // 70 + 9

    absorbed = absorbed * shield_size(fighter) // 100
    absorbed = absorbed * (100 + fighter.parrying // 10) // 200
    return absorbed * fighter.shield_durability // fighter.shield_max_durability
