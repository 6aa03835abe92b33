# One attack from start to finish: the rolls in their order, then the damage.

load("chances.star", "crit_chance", "dodge_chance", "miss_chance", "parry_chance", "shield_block_chance")
load("damage.star", "blow_damage", "spell_damage", "with_power")
load("defence.star", "absorbed_share", "armour_on", "magic_points", "physical_points", "roll_armour")
load("zones.star", "ZONES", "blocks", "pick_zone")

def blow_outcome(attacker, defender, zone, rules, doom):
    """Dodge, crit, parry, block, shield block. Under Doom only the plain block can stop a blow."""
    if not doom and chance(dodge_chance(attacker, defender, rules)):
        return "dodged"
    crit = chance(crit_chance(attacker, defender, rules))
    if not doom and chance(parry_chance(attacker, defender, rules)):
        return "pierced" if crit else "parried"
    if blocks(defender, zone):
        return "pierced" if crit else "blocked"
    if not doom and chance(shield_block_chance(attacker, defender, rules)):
        return "pierced" if crit else "shield-blocked"
    return "crit" if crit else "hit"

def blow(attacker, defender, rules, doom = False):
    zone = pick_zone(attacker.aim)
    print("  %s blow to the %s%s" % (attacker.damage_type, ZONES[zone], ", with Doom" if doom else ""))
    outcome = blow_outcome(attacker, defender, zone, rules, doom)
    if outcome not in ("hit", "crit", "pierced"):
        print("  " + outcome)
        return outcome, 0

    raw = blow_damage(attacker, outcome)
    armour = roll_armour(*armour_on(defender, ZONES[zone]))
    absorbed = absorbed_share(physical_points(defender, ZONES[zone], attacker.damage_type, rules), attacker.level)
    damage = max(0, raw - armour) * (1 - absorbed)
    print("  %s: %d raw, less %d for armour and %d%% for defence, deals %d" %
          ("crit, halved as it pierces" if outcome == "pierced" else outcome,
           round(raw), armour, round(100 * absorbed), round(damage)))
    return outcome, damage

def spell(attacker, defender, rules):
    if chance(miss_chance(attacker, defender, rules)):
        print("  %s spell: missed" % attacker.spell)
        return "missed", 0

    raw = with_power(spell_damage(attacker, rules), attacker)
    absorbed = absorbed_share(magic_points(defender, attacker.spell, rules), attacker.level)
    damage = raw * (1 - absorbed)
    print("  %s spell: %d raw, less %d%% for defence, deals %d" %
          (attacker.spell, round(raw), round(100 * absorbed), round(damage)))
    return "hit", damage

def attack(attacker, defender, rules, doom = False):
    """The attacker's spell, or a blow from one who has none. Returns the outcome and the damage."""
    if attacker.spell == "none":
        return blow(attacker, defender, rules, doom)
    return spell(attacker, defender, rules)
