# Which Seafight ball sinks a ship soonest, by its share of voodoo points?
#
# The target has 500,000 points in all and does not shoot back, so read `seconds`.
# Seafight's formulas are rebuilt. That ordinary balls strike voodoo points first
# is assumed: try --set rules.voodoo_shields=false.
rules: seafight/duel
set: {b.cannons: 0}
vary:
  a.ball: [explosive, burning, voodoo, super_voodoo, lifesteal, voodoo_blast]
  b.voodoo_share: {from: 0, to: 0.9, step: 0.1}
trials: 2000
