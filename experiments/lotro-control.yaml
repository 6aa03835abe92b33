# How much of a duel is spent under control in The Lord of the Rings Online, with and without diminishing returns?
#
# A champion meets each build in turn, and the share is the champion's.
# Builds and skills are assumed figures, and the control rules are the guide's.
rules: lotro/duel
set: {a.build: champion}
metric: controlled_share
about: diminishing_returns
vary:
  diminishing_returns: [true, false]
  b.build: [guardian, champion, captain, warden, burglar, hunter, lore_master, minstrel, rune_keeper, warg]
trials: 2000
