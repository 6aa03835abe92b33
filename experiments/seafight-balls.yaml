# Which Seafight ball sinks a ship soonest, by its share of voodoo points?
#
# The target has 500,000 points in all and does not shoot back. The winner rests
# on an assumed reading, that ordinary balls strike voodoo points before hit
# points, so rules.voodoo_shields plays it both ways. The formulas are rebuilt.
rules: seafight/duel
set: {b.cannons: 0}
metric: seconds
minimize: true
about: a.ball
vary:
  a.ball: [explosive, burning, voodoo, super_voodoo, lifesteal, voodoo_blast]
  b.voodoo_share: {from: 0, to: 0.9, step: 0.1}
  rules.voodoo_shields: [true, false]
trials: 2000
