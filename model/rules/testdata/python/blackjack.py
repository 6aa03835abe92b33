"""Ten hands of blackjack from one shoe."""
import random
from typing import NamedTuple

params = {"decks": 2, "stand_on": 17}
VALUES = {**{str(n): n for n in range(2, 11)}, **dict.fromkeys("JQK", 10), "A": 11}


class Card(NamedTuple):
    rank: str
    suit: str


class Shoe:
    def __init__(self, decks):
        self.cards = [Card(rank, suit) for suit in "♠♥♦♣" for rank in VALUES] * decks
        random.shuffle(self.cards)

    def __len__(self):
        return len(self.cards)

    def deal(self, n=1):
        dealt, self.cards = self.cards[:n], self.cards[n:]
        return dealt


class Hand(list):
    @property
    def total(self):
        total = sum(VALUES[card.rank] for card in self)
        aces = [card.rank for card in self].count("A")
        while total > 21 and aces:
            total, aces = total - 10, aces - 1
        return total

    def __repr__(self):
        return " ".join(f"{rank}{suit}" for rank, suit in self) + f" ({self.total})"


def trial(p):
    shoe, bank, history = Shoe(p.decks), 0.0, []
    for _ in range(10):
        assert len(shoe) > 10, "the shoe ran out"
        player, dealer = Hand(shoe.deal(2)), Hand(shoe.deal(2))
        for hand, limit in zip((player, dealer), (p.stand_on, 17)):
            while hand.total < limit:
                hand += shoe.deal()
        print(f"{player} against {dealer}")
        if player.total > 21:
            bank -= 1
        elif player.total == 21 and len(player) == 2:
            bank += 1.5
        else:
            bank += (player.total > dealer.total or dealer.total > 21) - (player.total < dealer.total <= 21)
        history.append(bank)
    return {"bank": bank, "history": history, "ahead": bank > 0}
