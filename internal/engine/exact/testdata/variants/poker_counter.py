import random
from collections import Counter


def trial(p):
    hand = random.sample(list(range(13)) * 4, 5)
    counts = sorted(Counter(hand).values())
    return {"full_house": counts == [2, 3], "pair": counts == [1, 1, 1, 2]}
