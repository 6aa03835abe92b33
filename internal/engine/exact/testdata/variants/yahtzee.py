import random
from collections import Counter


def trial(p):
    dice = [random.randint(1, 6) for _ in range(5)]
    for _ in range(2):
        face, n = Counter(dice).most_common(1)[0]
        dice = [face] * n + [random.randint(1, 6) for _ in range(5 - n)]
    return {"yahtzee": len(set(dice)) == 1}
