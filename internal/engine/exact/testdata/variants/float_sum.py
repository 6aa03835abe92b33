from swingset import roll


# Floats round differently in another order, so these dice are no multiset.
def trial(p):
    total = 0.0
    for d in roll(6, 4):
        total += d * 0.1
    return {"over": total > 1.5}
