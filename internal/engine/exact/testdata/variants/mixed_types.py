import random


def trial(p):
    deck, pile = [1, 2, 3], [0.5]
    random.shuffle(deck)
    while len(pile) < 3:
        pile.append(deck[0] if random.random() < 0.5 else deck[1])
    return {"ints": sum(isinstance(card, int) for card in pile)}
