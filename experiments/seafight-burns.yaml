# How much burn reduction cancels burning balls and a hydra during a Seafight event?
#
# The ship spends a minute under fire. The guide's formula is
# lost, so both readings of it are played.
rules: seafight/duel
set: {a.cannons: 0, a.hit_points: 1000000, b.hit_points: 1000000, b.ball: burning, hydra: true, time_limit: 60, rules.burn_event: true}
metric: hit_points_left
about: a.burn_reduction
vary:
  rules.burn_formula: [multiply, add]
  a.burn_reduction: {from: 0, to: 2, step: 0.1}
trials: 1000
