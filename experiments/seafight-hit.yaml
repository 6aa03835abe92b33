# Where does hit chance stop paying in Seafight, by the target's dodge?
#
# Hit chance above 100% only offsets dodge, so each curve has one
# corner. Seafight's formulas are rebuilt.
rules: seafight/volley
metric: damage
vary:
  b.dodge: [0, 0.1, 0.2, 0.3]
  a.hit: {from: 0.8, to: 1.4, step: 0.02}
trials: 20000
