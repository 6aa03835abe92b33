import random

from swingset import chance


def wait(rate):
    n = 0
    while True:
        n += 1
        if random.randint(1, rate) == 1:
            return n


def trial(p):
    kills = sum(wait(rate) for rate in (128, 5000, 1000000))
    tries = 1
    while random.random() >= 1e-12:
        tries += 1
    gold, made = 0, 0
    while made < 100:
        while not chance(0.001):
            gold += 2.5
        made += 1
    return {"kills": kills, "hours": kills / 30, "tries": tries, "gold": gold}
