# How many Bastion cannons are worth mounting in Seafight?
#
# Each takes the place of a standard cannon and lowers the elite bonus, but more
# of them summon the Guardian sooner. The enemy has 200 standard cannons.
# The cannons' figures, the charge and the Guardian's chance are assumed.
rules: seafight/duel
metric: win
about: a.bastion_cannons
vary:
  a.ball: [explosive, skull]
  a.bastion_cannons: {from: 0, to: 200, step: 10}
trials: 4000
