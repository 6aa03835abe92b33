import random


def trial(p):
    deck = [v for v in range(1, 14) for _ in range(4)]
    random.shuffle(deck)
    total = 0
    for _ in range(13):
        total += deck.pop()
    colours = ["red"] * 26 + ["black"] * 26
    random.shuffle(colours)
    return {
        "hit": total >= 93,
        "same": sum(colours[i] == colours[i + 1] for i in range(51)),
    }
