# How many waves does a capture take, by army ratio and by hour of arrival?
#
# The garrison defends with the power of 10,000 berserkers, so 15,000 is a
# ratio of 150% by day. The siege brings 10 Barons and no engines.
# Read `waves_to_capture`, and `captured` for how often there is a capture at all.
rules: lou/siege
set:
  {a.knight: 0, a.ram: 0, a.catapult: 0, a.baron: 10,
   b.ranger: 12500, b.guardian: 0, city.wall: 0, city.ranger_tower: 0, city.pitfall: 0}
vary:
  a.berserker: [12500, 15000, 20000, 30000, 40000]
  hour: {from: 0, to: 23}
trials: 2000
