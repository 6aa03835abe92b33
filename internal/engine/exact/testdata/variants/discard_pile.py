import random


def trial(p):
    deck = ["copper"] * 7 + ["estate"] * 3
    discard = []
    random.shuffle(deck)
    coins = []
    for turn in range(6):
        hand = []
        for _ in range(4):
            if not deck:
                deck, discard = discard, []
                random.shuffle(deck)
            hand.append(deck.pop())
        coins.append(hand.count("copper"))
        discard += hand
    return {"coins": coins}
