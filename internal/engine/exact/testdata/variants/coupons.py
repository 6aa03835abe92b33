import random


def trial(p):
    seen, draws = set(), 0
    while len(seen) < 10:
        seen.add(random.randrange(10))
        draws += 1
    return {"draws": draws}
