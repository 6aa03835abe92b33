import random


def trial(p):
    gold = 0
    for _ in range(200):
        gold += 35 if random.randint(0, 36) == 0 else -1
    return {"gold": gold}
