# Two fighters trade blows until one falls.
#
# This file is Starlark, which reads like Python. It needs only params and trial(p).

# A row of the sheet is UNITS["orc"], and a value in it UNITS["orc"].hp.
UNITS = table("units.csv")

def fighter(unit):
    return {
        "unit": param(unit, choices = list(UNITS), doc = "A row of units.csv"),
        "crit": param(0.1, min = 0, max = 1, doc = "The chance to double a blow"),
        "bonus": param(0, min = 0, max = 100, doc = "Damage added to each blow"),
    }

# What --set and --vary can change. Groups are joined with dots: --set a.crit=25%
params = {"a": fighter("knight"), "b": fighter("orc")}

def blow(attacker, defender):
    unit, target = UNITS[attacker.unit], UNITS[defender.unit]
    if chance(target.dodge):
        return 0
    damage = randint(unit.low, unit.high) + attacker.bonus  # both ends included
    if chance(attacker.crit):
        damage *= 2
    return max(damage - target.armour, 1)

# One fight. Swingset plays it many times, and summarises what it returns.
def trial(p):
    a_hp, b_hp = UNITS[p.a.unit].hp, UNITS[p.b.unit].hp
    rounds = 0
    while a_hp > 0 and b_hp > 0:
        b_hp -= blow(p.a, p.b)
        a_hp -= blow(p.b, p.a)
        rounds += 1
        print("round", rounds, "leaves a at", a_hp, "and b at", b_hp)  # shown only by sweep replay

    # A bool is reported as a rate, a number by its mean and quantiles.
    return {"win": a_hp > 0, "draw": a_hp <= 0 and b_hp <= 0, "rounds": rounds}
