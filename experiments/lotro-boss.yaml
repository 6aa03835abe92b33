# What makes a boss hard in The Lord of the Rings Online: its level, a minion or its immunities?
#
# Misses rise in steps with the gap in levels. The miss chance from five levels
# up is assumed, as are the builds and skills.
rules: lotro/fellowship
metric: win
vary:
  boss.minion: [none, goblin]
  boss.controllable: [true, false]
  boss.open_to_manoeuvres: [true, false]
  boss.level: {from: 75, to: 80}
trials: 500
