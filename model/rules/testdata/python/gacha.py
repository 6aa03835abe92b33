"""Pulls until a banner's five characters are all owned, with exploding bonus dice."""
import itertools
import random
import statistics
from collections import Counter

params = {"rate": 0.03, "pity": 50}
FEATURED = "Aster Briar Cinder Dune Ember".split()


def explode(sides=6):
    roll = random.randint(1, sides)
    return roll + explode(sides) if roll == sides else roll


def make_banner(rate, pity):
    since = 0

    def pull():
        nonlocal since
        since += 1
        if since >= pity or random.random() < rate:
            since = 0
            return random.choice(FEATURED)
        return None

    return pull


def trial(p):
    pull, owned, gaps, last, dust = make_banner(p.rate, p.pity), Counter(), [], 0, 0
    for n in itertools.count(1):
        if (got := pull()) is None:
            continue
        if owned[got]:
            dust += explode()
        owned[got] += 1
        gaps.append(n - last)
        last = n
        if set(owned) == set(FEATURED):
            break
    (favourite, copies), *_ = owned.most_common()
    print(f"{favourite!r} came {copies}x in {n:,} pulls")
    return {"pulls": n, "dust": dust, "copies": copies, "gap": statistics.median(gaps), "initial": favourite[0], "dupes": owned.total() - len(owned)}
