# When does finesse overtake mastery in The Lord of the Rings Online?
#
# A champion adds 1,000 points to one or the other. The target
# blocks, parries and evades 23% of blows before finesse. Mastery is worth less
# the more there is of it, and finesse nothing once no avoidance is left.
rules: lotro/attack
set: {a.upgrade_points: 1000}
metric: damage
vary:
  a.finesse: [2000, 6000, 10000]
  a.upgrade: [finesse, physical_mastery]
  a.physical_mastery: {from: 0, to: 30000, step: 1000}
trials: 1000000
