import random


def trial(p):
    bag = ["hit"] * 5 + ["miss"] * 10 + ["crit"]
    got = []
    for _ in range(6):
        token = random.choice(bag)
        bag.remove(token)
        got.append(token)
    return {"hits": got.count("hit"), "crit": "crit" in got}
