"""A blitz in Risk, written recursively, and Yahtzee's first turn."""
import random
from collections import Counter

params = {"attackers": 12, "defenders": 10}


def roll(n):
    return sorted((random.randint(1, 6) for _ in range(n)), reverse=True)


def blitz(attackers, defenders):
    if attackers <= 1 or defenders == 0:
        return attackers, defenders
    for a, d in zip(roll(min(3, attackers - 1)), roll(min(2, defenders))):
        attackers -= a <= d
        defenders -= a > d
    return blitz(attackers, defenders)


def yahtzee():
    kept = []
    for _ in range(3):
        face, count = Counter(kept + roll(5 - len(kept))).most_common(1)[0]
        kept = [face] * count
    return len(kept) == 5


def trial(p):
    left, standing = blitz(p.attackers, p.defenders)
    return {"win": standing == 0, "left": left, "yahtzee": yahtzee()}
