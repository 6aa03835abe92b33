import random

from swingset import dice, roll


def trial(p):
    pool = random.choices(range(1, 11), k=15)
    botch = 1 in pool and not any(d >= 6 for d in pool)
    hits = sum(d >= 3 for d in roll(dice(4, 6), 6))
    wounds = len([d for d in roll(hits, 6) if d >= 4])
    left, again = 8, 0
    while left > 0:
        d = random.randint(1, 10)
        again += d >= 8
        left -= d != 10
    return {"botch": botch, "wounds": wounds, "again": again}
