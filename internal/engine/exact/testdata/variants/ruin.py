import random


def trial(p):
    purse, bets = 500, 0
    while 0 < purse < 1000:
        purse += 1 if random.random() < 0.49 else -1
        bets += 1
    return {"win": purse > 0, "bets": bets}
