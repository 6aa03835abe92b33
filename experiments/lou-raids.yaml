# Which kind of attack brings home the most loot in Lord of Ultima?
#
# The armies are those of the guide's worked example, with 200 catapults.
# Read `loot` against `attacker_size_lost`.
rules: lou/battle
set: {a.catapult: 200}
vary:
  attack: [assault, plunder, scouting]
trials: 10000
