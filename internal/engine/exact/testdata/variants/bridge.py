import random

POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
DECK = [r + s for r in "23456789TJQKA" for s in "shdc"]


def trial(p):
    deck = list(DECK)
    random.shuffle(deck)
    points = 0
    for card in deck[:13]:
        points += POINTS.get(card[0], 0)
    return {"points": points, "none": points == 0}
