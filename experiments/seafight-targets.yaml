# Which Seafight ball hits hardest, by target and by map?
#
# The target is weak to fire, and the ship has a bonus for each
# kind of target. The balls' damage is assumed, and the formulas are rebuilt.
rules: seafight/volley
set: {b.weak_to: fire, a.damage_player: 0.03, a.damage_npc: 0.05, a.damage_building: 0.1, a.hit_npc: 0.03}
metric: damage
about: a.ball
vary:
  rules.map: [open_sea, fenghuang]
  b.kind: [player, npc, building]
  a.ball: [hollow, explosive, armour_piercing, fire_element, water_element]
trials: 20000
