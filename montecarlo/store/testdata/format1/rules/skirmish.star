WEAPONS = table("weapons.csv")

params = {"weapon": param("dagger", choices = list(WEAPONS)), "crit": param(0.25, min = 0, max = 1), "hp": 40}

def blow(p):
    weapon = WEAPONS[p.weapon]
    damage = randint(weapon.low, weapon.high)
    return damage * 2 if chance(p.crit) else damage

def trial(p):
    if chance(0.03):
        while True:
            pass
    hp, swings, seconds = p.hp, 0, 0.0
    while hp > 0:
        hp -= blow(p)
        swings += 1
        seconds += uniform(1, 2)
    return {
        "swings": swings,
        "seconds": seconds,
        "quick": swings < 4,
        "overkill": -hp if hp < 0 else None,
        "dps": ratio(p.hp - hp, seconds),
        "zone": choice(["head", "leg"]),
    }
