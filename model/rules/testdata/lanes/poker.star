# Cards as tuples, and counting in a dict.
params = {}

DECK = [(rank, suit) for rank in range(2, 15) for suit in "cdhs".elems()]

def trial(p):
    deck = list(DECK)
    hand = [deck.pop(randint(0, len(deck) - 1)) for _ in range(5)]
    counts = {}
    for rank, _ in hand:
        counts[rank] = counts.get(rank, 0) + 1
    shape = sorted(counts.values(), reverse = True)
    flush = len(set([suit for _, suit in hand])) == 1
    return {"hand": "flush" if flush else "full house" if shape == [3, 2] else "%d of a kind" % shape[0]}
