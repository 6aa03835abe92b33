# How much bonus damage does the knight need against each foe?
#
# A study saves the flags of a run. A flag replaces the entry of the same name.
rules: rules.py
set: {a.unit: knight}
vary:
  b.unit: [orc, rogue]
  a.bonus: {from: 0, to: 8}
trials: 100000
