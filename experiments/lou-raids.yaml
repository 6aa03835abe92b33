# Which kind of attack brings home the most loot in Lord of Ultima?
#
# The armies are those of the guide's worked example, with 200 catapults.
# `attacker_size_lost` is what the loot costs.
rules: lou/battle
set: {a.catapult: 200}
metric: loot
vary:
  attack: [assault, plunder, scouting]
trials: 10000
