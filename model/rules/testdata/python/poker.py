"""Heads-up five-card showdown."""
import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum, IntEnum
from itertools import combinations, product


class Suit(Enum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"


class Hand(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7


@dataclass(frozen=True)
class Card:
    rank: int
    suit: Suit

    def __lt__(self, other):
        return self.rank < other.rank

    def __str__(self):
        return f"{'23456789TJQKA'[self.rank - 2]}{self.suit.value}"


DECK = [Card(rank, suit) for rank, suit in product(range(2, 15), Suit)]


def classify(cards):
    counts = sorted(Counter(c.rank for c in cards).values(), reverse=True)
    ranks = sorted({c.rank for c in cards})
    if counts[0] == 4:
        return Hand.QUADS
    if counts[:2] == [3, 2]:
        return Hand.FULL_HOUSE
    if len({c.suit for c in cards}) == 1:
        return Hand.FLUSH
    if len(ranks) == 5 and (ranks[-1] - ranks[0] == 4 or ranks == [2, 3, 4, 5, 14]):
        return Hand.STRAIGHT
    if counts[0] == 3:
        return Hand.TRIPS
    pairs = sum(a.rank == b.rank for a, b in combinations(cards, 2))
    return Hand(pairs)


def trial(p):
    deck = DECK[:]
    random.shuffle(deck)
    mine, yours = [deck.pop() for _ in range(5)], [deck.pop() for _ in range(5)]
    print("I hold", " ".join(map(str, sorted(mine))))
    a, b = classify(mine), classify(yours)
    return {"hand": a, "pair": a == Hand.PAIR, "win": (a, max(mine).rank) > (b, max(yours).rank)}
