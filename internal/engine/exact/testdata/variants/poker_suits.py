import random


def trial(p):
    deck = [(r, s) for r in range(13) for s in range(4)]
    random.shuffle(deck)
    hand = deck[:5]
    ranks = sorted(c[0] for c in hand)
    flush = all(c[1] == hand[0][1] for c in hand)
    straight = len(set(ranks)) == 5 and ranks[4] - ranks[0] == 4
    return {"flush": flush, "straight": straight}
