# What the defender stops: armour comes off first, then defence takes a share.

SCHOOLS = table("schools.csv")

PHYSICAL_CAP = 1000
MAGIC_CAP = 800

def armour_on(fighter, zone):
    """N and K of the armour N+Kd on a zone: its clothing, and what covers every zone."""
    pieces = [zone, "jewellery", "shield"] if fighter.shield else [zone, "jewellery"]
    return (sum([getattr(fighter.armour, piece) for piece in pieces]),
            sum([getattr(fighter.armour_die, piece) for piece in pieces]))

def roll_armour(fixed, die):
    """5+10d absorbs 6 to 15."""
    return fixed + randint(1, die) if die else fixed

def absorbed_share(points, attacker_level):
    """Every 250 points halve the damage, and are worth less against each level above 8."""
    points /= math.pow(1.2, max(0, attacker_level - 8))
    return 1 - math.pow(0.5, points / 250)

def capped(points, cap, fighter, rules):
    """A low level may use only a share of the cap."""
    return min(points, cap * getattr(rules.cap_share, "level_%d" % fighter.level, 1))

def physical_points(fighter, zone, damage_type, rules):
    defence = fighter.defence
    points = defence.general + defence.effects + fighter.endurance * rules.defence_per_endurance
    points += getattr(defence, zone) + getattr(defence, damage_type)
    return capped(points, PHYSICAL_CAP, fighter, rules)

def magic_points(fighter, school, rules):
    """Magic defence has no zones, and nothing guards against Dark, Light or Grey alone."""
    defence = fighter.magic_defence
    points = defence.general + defence.effects + fighter.endurance * rules.defence_per_endurance
    if SCHOOLS[school].own_defence:
        points += getattr(defence, school)
    return capped(points, MAGIC_CAP, fighter, rules)
