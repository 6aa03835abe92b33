# How much damage can a fellowship deal in The Lord of the Rings Online before the tank loses the boss?
#
# The two dealers' damage is scaled up, after a head start for the tank of 4 or
# 10 seconds; read `aggro_lost` against `dps`. Amounts of threat are assumed.
rules: lotro/fellowship
metric: aggro_lost
vary:
  dealers.wait: [4, 10]
  dealers.damage_scale: {from: 1, to: 3, step: 0.125}
trials: 1000
