# An army is a list of unit types that loses members.
params = {"rounds": 30}

INFANTRY = {"name": "infantry", "attack": 1, "defence": 2, "cost": 3}
TANK = {"name": "tank", "attack": 3, "defence": 3, "cost": 6}
BOMBER = {"name": "bomber", "attack": 4, "defence": 1, "cost": 12}

def hits(army, stat):
    return len([unit for unit in army if randint(1, 6) <= unit[stat]])

def lose(army, count):
    return sorted(army, key = lambda unit: unit["cost"])[count:]

def trial(p):
    attackers = [TANK] * 3 + [INFANTRY] * 6 + [BOMBER]
    defenders = [INFANTRY] * 8 + [TANK]
    for turn in range(p.rounds):
        dealt, taken = hits(attackers, "attack"), hits(defenders, "defence")
        attackers = lose(attackers, taken)
        for _ in range(min(dealt, len(defenders))):
            defenders.remove(min(defenders, key = lambda unit: unit["cost"]))
        if not attackers or not defenders:
            break
    return {"win": bool(attackers) and not defenders, "turns": turn + 1, "left": sum([u["cost"] for u in attackers])}
