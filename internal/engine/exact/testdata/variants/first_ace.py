import random


def fresh():
    deck = [rank for rank in range(13) for _ in range(4)]
    random.shuffle(deck)
    return deck


def search(deck):
    for i, card in enumerate(deck):
        if card == 0:
            return i + 1


def trial(p):
    deck, popped = fresh(), 1
    while deck.pop() != 0:
        popped += 1
    return {"popped": popped, "found": search(fresh()), "index": fresh().index(0) + 1}
