# How much do a mount, a mob's slow and broken legs matter to a guardian in The Lord of the Rings Online?
#
# The guardian starts 60 metres from a hunter who runs, or a warg who closes.
# The mount's speed and the size of each slow are assumed.
rules: lotro/duel
set: {a.build: guardian, a.riding_bonus: true, distance: 60}
vary:
  b.build: [hunter, warg]
  a.mounted: [false, true]
  a.mob_slow: [0, 0.3]
  a.broken_legs: [false, true]
trials: 10000
