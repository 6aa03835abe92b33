"""Two fighters trade blows until one falls.

This file is plain Python. It needs only params and trial(p).
"""

from typing import Any

# These need no import. With it, an editor completes them from swingset.pyi.
from swingset import chance, param, randint, table

# A row of the sheet is UNITS["orc"], and a value in it UNITS["orc"].hp.
UNITS = table("units.csv")


def fighter(unit: str) -> dict[str, Any]:
    return {
        "unit": param(unit, choices=list(UNITS), doc="A row of units.csv"),
        "crit": param(0.1, min=0, max=1, doc="The chance to double a blow"),
        "bonus": param(0, min=0, max=100, doc="Damage added to each blow"),
    }


# What --set and --vary can change. Groups are joined with dots: --set a.crit=25%
params = {"a": fighter("knight"), "b": fighter("orc")}


def blow(attacker: Any, defender: Any) -> int:
    unit, target = UNITS[attacker.unit], UNITS[defender.unit]
    if chance(target.dodge):
        return 0
    damage = randint(unit.low, unit.high) + attacker.bonus  # both ends included
    if chance(attacker.crit):
        damage *= 2
    return max(damage - target.armour, 1)


def trial(p: Any) -> dict[str, Any]:
    """One fight. Swingset plays it many times, and summarises what it returns."""
    a_hp, b_hp = UNITS[p.a.unit].hp, UNITS[p.b.unit].hp
    rounds = 0
    while a_hp > 0 and b_hp > 0:
        b_hp -= blow(p.a, p.b)
        a_hp -= blow(p.b, p.a)
        rounds += 1
        # Only sweep replay shows what is printed.
        print(f"round {rounds} leaves a at {a_hp} and b at {b_hp}")

    # A bool is reported as a rate, a number by its mean and quantiles.
    return {"win": a_hp > 0, "draw": a_hp <= 0 and b_hp <= 0, "rounds": rounds}
