# Units as dicts, an initiative order, and random targets.
params = {"size": 4}

def make(side, k):
    return {"side": side, "hp": 20 + 2 * k, "speed": randint(1, 20), "burns": []}

def trial(p):
    units = [make(side, k) for side in ("red", "blue") for k in range(p.size)]
    order = sorted(units, key = lambda u: -u["speed"])
    rounds = 0
    while True:
        rounds += 1
        for unit in order:
            unit["hp"] -= len(unit["burns"])
            unit["burns"] = [left - 1 for left in unit["burns"] if left > 1]
            if unit["hp"] <= 0:
                continue
            foes = [u for u in units if u["side"] != unit["side"] and u["hp"] > 0]
            if not foes:
                return {"winner": unit["side"], "rounds": rounds}
            target = choice(foes)
            target["hp"] -= dice(1, 8)
            if chance(0.2):
                target["burns"].append(3)
        if not any([u["hp"] > 0 for u in units]):
            return {"winner": "nobody", "rounds": rounds}
