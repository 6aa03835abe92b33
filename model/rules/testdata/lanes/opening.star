# The chance of a combination in an opening hand.
params = {"copies": 3, "hand": 5}

def trial(p):
    deck = ["starter"] * p.copies + ["extender"] * 6 + ["other"] * (34 - p.copies)
    shuffle(deck)
    hand = deck[:p.hand]
    return {"combo": "starter" in hand and "extender" in hand, "bricks": len([c for c in hand if c == "other"])}
