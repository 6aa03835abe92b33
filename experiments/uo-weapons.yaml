# Which Ultima Online weapon wins a duel against a katana, and at which points does strength pay?
#
# The server truncates after every step of its damage formula, so most points
# of strength add nothing and a few add a lot. Both fighters wear plate; b has
# a katana, a metal shield and 100 strength. The halberd leaves no hand for a shield.
rules: uo/duel
set: {b.weapon: katana}
metric: win
vary:
  a.weapon: [kryss, katana, war_mace, halberd]
  a.str: {from: 10, to: 125}
trials: 20000
