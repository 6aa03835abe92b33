import random


def trial(p):
    deck = ["land"] * 24 + ["spell"] * 36
    size = 7
    while True:
        random.shuffle(deck)
        hand, library = deck[:size], deck[size:]
        if 2 <= hand.count("land") <= 5 or size == 5:
            break
        size -= 1
    for turn in range(3):
        hand.append(library.pop(0))
    return {"size": size, "lands": hand.count("land")}
