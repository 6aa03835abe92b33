UNITS = table("roster.xlsx")

params = {
    "a": {"unit": param("Footman", choices=UNITS)},
    "b": {"unit": param("Archer", choices=UNITS)},
    "aim": param(0.8, min=0.1, max=1, doc="Chance that a blow lands <b>at all</b>"),
    "gold": 10,
    "night": False,
}

def blow(p, unit):
    damage = dice(unit.damage) if chance(p.aim) else 0
    print(f"<i>{unit.unit}</i> deals {damage}")
    return damage

def trial(p):
    a, b = UNITS[p.a.unit], UNITS[p.b.unit]
    a_hp, b_hp, rounds = a.hp, b.hp, 0
    while a_hp > 0 and b_hp > 0:
        a_hp, b_hp = a_hp - blow(p, b), b_hp - blow(p, a)
        rounds += 1
    loot = 2 * p.gold + (1000 if p.night else 0)
    return {"win": a_hp > 0, "draw": a_hp <= 0 and b_hp <= 0, "rounds": rounds, "loot": loot, "bulk": a.bulk}
