# What a blow or a spell deals, before armour and defence. Nothing is rounded.

DAMAGE_TYPES = table("damage_types.csv")  # the per cent of each stat that counts

def stat_damage(fighter):
    """What the fighter's stats add to the weapon's roll."""
    percent = DAMAGE_TYPES[fighter.damage_type]
    return (percent.strength * fighter.strength +
            percent.agility * fighter.agility +
            percent.intuition * fighter.intuition) / 100

def spell_damage(fighter, rules):
    """The guide has no formula for spells: intellect is assumed to add to them as strength does to a blow."""
    return fighter.spell_damage + getattr(fighter, "intellect", 0) * getattr(rules, "damage_per_intellect", 0)

def with_power(base, fighter):
    """Power multiplies the base. A weakened fighter deals half of it, whatever the power."""
    return base / 2 if fighter.weakened else base * (1 + fighter.power)

def crit_multiplier(fighter):
    return 2 + fighter.crit_power / 100

def blow_damage(fighter, outcome):
    """Rolls a "hit", a "crit", or a crit that "pierced" a parry or a block."""
    damage = with_power(randint(fighter.weapon_min, fighter.weapon_max) + stat_damage(fighter), fighter)
    if outcome != "hit":
        damage *= crit_multiplier(fighter)
    return damage / 2 if outcome == "pierced" else damage
