import random
from dataclasses import dataclass


@dataclass
class Card:
    name: str
    cost: int


def trial(p):
    deck = [Card("land", 0) for _ in range(24)] + [Card("bear", 2) for _ in range(36)]
    random.shuffle(deck)
    hand = deck[:7]
    return {"lands": sum(c.cost == 0 for c in hand)}
