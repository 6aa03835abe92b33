# Is an Ultima Online mirror match even, and over in good time, in every armour?
#
# Good time is 40 seconds for 19 duels in 20. A plain katana barely scratches
# the four artefact armours, so those are allowed ten minutes.
rules: uo/duel
vary:
  a.armour: &every [none, leather, studded, ring, chain, bone, plate, dragon, titan, chrome, platinum]
  b.armour: *every
expect:
  - {metric: win, min: 45%, max: 55%, where: &none {a.armour: none, b.armour: none}}
  - {metric: win, min: 45%, max: 55%, where: &leather {a.armour: leather, b.armour: leather}}
  - {metric: win, min: 45%, max: 55%, where: &studded {a.armour: studded, b.armour: studded}}
  - {metric: win, min: 45%, max: 55%, where: &ring {a.armour: ring, b.armour: ring}}
  - {metric: win, min: 45%, max: 55%, where: &chain {a.armour: chain, b.armour: chain}}
  - {metric: win, min: 45%, max: 55%, where: &bone {a.armour: bone, b.armour: bone}}
  - {metric: win, min: 45%, max: 55%, where: &plate {a.armour: plate, b.armour: plate}}
  - {metric: win, min: 45%, max: 55%, where: &dragon {a.armour: dragon, b.armour: dragon}}
  - {metric: win, min: 45%, max: 55%, where: &titan {a.armour: titan, b.armour: titan}}
  - {metric: win, min: 45%, max: 55%, where: &chrome {a.armour: chrome, b.armour: chrome}}
  - {metric: win, min: 45%, max: 55%, where: &platinum {a.armour: platinum, b.armour: platinum}}
  - {metric: seconds, stat: p95, max: 40, where: *none}
  - {metric: seconds, stat: p95, max: 40, where: *leather}
  - {metric: seconds, stat: p95, max: 40, where: *studded}
  - {metric: seconds, stat: p95, max: 40, where: *ring}
  - {metric: seconds, stat: p95, max: 40, where: *chain}
  - {metric: seconds, stat: p95, max: 40, where: *bone}
  - {metric: seconds, stat: p95, max: 40, where: *plate}
  - {metric: seconds, stat: p95, max: 600, where: *dragon}
  - {metric: seconds, stat: p95, max: 600, where: *titan}
  - {metric: seconds, stat: p95, max: 600, where: *chrome}
  - {metric: seconds, stat: p95, max: 600, where: *platinum}
