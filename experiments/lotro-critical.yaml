# Where are the soft and hard caps of critical rating in The Lord of the Rings Online?
#
# The attack cannot miss or be avoided, so the share of critical hits traces the
# curve; --metric outcome=devastate traces devastate's. Critical defence moves both
# to the right. lotro-finesse asks what to raise instead.
rules: lotro/attack
set: {a.accuracy_bonus: 0.1, b.block: 0, b.parry: 0, b.evade: 0}
metric: outcome=critical
vary:
  b.critical_defence: [0, 2000]
  a.critical: {from: 0, to: 17000, step: 250}
trials: 2000000
refine: true
