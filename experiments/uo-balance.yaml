# What is the smallest change to Ultima Online's weapons that makes five of them even?
#
# Each fights the others in plate, with no shield. Their speeds are
# cells of the game's own sheet, and the katana stays as it is.
rules: uo/duel
builds: uo-arms.csv
set: {a.armour: plate, b.armour: plate, a.shield: none, b.shield: none}
tune:
  weapons.*.speed: {by: 40%}
lock: [weapons.katana.*]
expect:
  - {metric: score, min: 45%, max: 55%}
