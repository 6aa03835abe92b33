# Names made from several rolls, and then taken apart or looked up.
def trial(p):
    drop = "%s_%d" % (choice(["ore", "gem", "herb"]), randint(3, 12))
    kind, tier = drop.split("_")
    gear = state(ring1 = 1, ring2 = 2, belt1 = 3, belt2 = 4)
    slot = "{}{}".format(choice(["ring", "belt"]), randint(1, 2))
    return {"drop": drop, kind: int(tier), "worn": getattr(gear, slot), "flags": "%s %s" % (chance(0.5), randint(-2, 2))}
