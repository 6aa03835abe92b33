import random
from collections import Counter

from swingset import ratio


def trial(p):
    loot = Counter()
    while loot["dragon"] == 0:
        loot[random.choices(["coin", "gem", "dragon"], [700, 290, 1])[0]] += 1
    return {"loot": loot, "share": ratio(loot["coin"], loot["coin"] + loot["gem"] + 1)}
