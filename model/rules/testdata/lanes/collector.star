# Loot until the set is complete.
params = {}

LOOT = {"helm": 5, "boots": 8, "ring": 2, "cape": 5, "junk": 80}

def trial(p):
    owned, runs, log = set(), 0, []
    while len(owned) < len(LOOT) - 1:
        runs += 1
        drop = choice(LOOT.keys(), weights = LOOT.values())
        if drop != "junk" and drop not in owned:
            owned.add(drop)
            log.append((runs, drop))
    return {"runs": runs, "last": log[-1][1], "gap": max([b[0] - a[0] for a, b in zip(log, log[1:])])}
