import random


def trial(p):
    d = [random.randint(1, 6) for _ in range(6)]
    c = [d.count(f) for f in range(1, 7)]
    return {"farkle": c[0] == 0 and c[4] == 0 and max(c) < 3 and c.count(2) < 3}
