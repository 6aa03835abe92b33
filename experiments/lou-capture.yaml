# At what hour should a siege arrive to capture a castle, and how many waves does it take, by army ratio?
#
# The garrison defends with the power of 10,000 berserkers, so 15,000 is a
# ratio of 150% by day. The siege brings 10 Barons and no engines. Barons die
# five times as fast as berserkers, so a slow siege fails; `waves_to_capture`
# counts only those that succeed.
rules: lou/siege
set:
  {a.knight: 0, a.ram: 0, a.catapult: 0, a.baron: 10,
   b.ranger: 12500, b.guardian: 0, city.wall: 0, city.ranger_tower: 0, city.pitfall: 0}
metric: captured
vary:
  a.berserker: [12500, 15000, 17500, 20000, 30000]
  hour: {from: 0, to: 23}
trials: 2000
