# A deck-builder: draw, spend energy, discard and reshuffle.
params = {"enemy": 60}

CARDS = {"strike": (1, 6, 0), "defend": (1, 0, 5), "bash": (2, 8, 0), "wave": (1, 5, 5)}

def draw(me):
    if not me.pile:
        me.pile, me.discard = me.discard, []
        shuffle(me.pile)
    return me.pile.pop()

def trial(p):
    me = state(hp = 50, pile = [], discard = ["strike"] * 5 + ["defend"] * 4 + ["bash", "wave"])
    enemy, turns, played = p.enemy, 0, {}
    while enemy > 0 and me.hp > 0:
        turns += 1
        hand = [draw(me) for _ in range(5)]
        energy, block = 3, 0
        for card in sorted(hand, key = lambda c: CARDS[c][1], reverse = True):
            cost, damage, armour = CARDS[card]
            if cost <= energy:
                energy, enemy, block = energy - cost, enemy - damage, block + armour
                played[card] = played.get(card, 0) + 1
        me.discard.extend(hand)
        me.hp -= max(0, dice(2, 6) - block)
    return {"turns": turns, "hp": me.hp, "played": played, "result": "%dT" % turns}
