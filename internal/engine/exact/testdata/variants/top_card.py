import random


def trial(p):
    deck = [1, 2, 3]
    random.shuffle(deck)
    return {"top": deck[0]} if random.random() < 0.5 else {}
