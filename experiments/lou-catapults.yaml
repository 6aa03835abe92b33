# How far can catapults level a city?
#
# A day's siege of the default city, whose buildings have 177 levels to lose:
# the town hall and the castle keep their first. The catapults come alone or
# with an escort, and with no Baron.
rules: lou/siege
set: {a.knight: 0, a.ram: 0, a.baron: 0, max_hours: 24}
metric: building_levels_lost
vary:
  a.berserker: [0, 10000, 20000]
  a.catapult: {from: 500, to: 3000, step: 100}
trials: 2000
