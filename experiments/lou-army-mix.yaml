# What mix of knights and berserkers breaks a given garrison most cheaply?
#
# An assault by 30,000 army points, shared between knights and berserkers, on
# 20,000 rangers and guardians behind a wall. `cost` is the army points lost
# for each one killed. Rangers are weak against knights, guardians against berserkers.
rules: lou-army-mix.star
metric: cost
minimize: true
vary:
  guardians: [5000, 12000, 15000]
  knight_share: {from: 0, to: 1, step: 0.05}
trials: 10000
