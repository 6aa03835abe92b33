# What is a point of each stat worth to a LOTRO champion's heavy strike?
#
# Weights are relative to physical mastery. Try --set a.critical=12500 to
# weigh the same stats near the critical cap.
rules: lotro/attack
metric: damage
stat:
  a.physical_mastery: 1000
  a.critical: 1000
  a.finesse: 1000
  a.extra.might: 100
  a.extra.agility: 100
  a.extra.fate: 100
