# What decides a chase in The Lord of the Rings Online: the foe, a mount, a mob's slow or broken legs?
#
# A burglar starts 60 metres from a hunter who runs, or a warg who closes.
# The mount's speed and the size of each slow are assumed.
rules: lotro/duel
set: {a.build: burglar, a.riding_bonus: true, distance: 60}
metric: win
vary:
  b.build: [hunter, warg]
  a.mounted: [false, true]
  a.mob_slow: [0, 0.3]
  a.broken_legs: [false, true]
trials: 10000
