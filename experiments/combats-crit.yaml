# Where does crit pay off in Combats, and what changes above 100 intuition?
#
# The weapon crushes, so intuition adds only crit and anticrit. The answer
# rests on an assumed curve: try --set rules.curve=ratio.
rules: combats/duel
set: {a.damage_type: crushing, b.damage_type: crushing}
metric: win
vary:
  b.intuition: [60, 100, 140]
  a.intuition: {from: 30, to: 150}
trials: 20000
