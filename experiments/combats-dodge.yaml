# Where does dodge pay off in Combats, and what changes above 100 agility?
#
# The weapon crushes, so agility adds only dodge and antidodge. The answer
# rests on an assumed curve: try --set rules.curve=ratio.
rules: combats/duel
set: {a.damage_type: crushing, b.damage_type: crushing}
metric: win
vary:
  b.agility: [60, 100, 140]
  a.agility: {from: 30, to: 150}
trials: 20000
