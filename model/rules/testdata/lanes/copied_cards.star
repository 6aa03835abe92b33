# A deck of copies, which the trial may change.
CARDS = [{"name": "card %d" % i, "cost": i % 8} for i in range(40)]

def trial(p):
    deck = [dict(card) for card in CARDS]
    shuffle(deck)
    deck[0]["cost"] -= 1
    return {"cost": deck[0]["cost"] + deck[1]["cost"], "last": deck.pop()["name"]}
