# What is a point of defence worth in Combats, by the attacker's level?
#
# The same blow against more and more defence. The defender's 30 endurance
# brings 45 points of its own, so the cap of 1,000 arrives at 955.
rules: combats/strike
metric: damage
about: b.defence.general
vary:
  a.level: [8, 9, 10, 12]
  b.defence.general: {from: 0, to: 1200, step: 25}
trials: 100000
