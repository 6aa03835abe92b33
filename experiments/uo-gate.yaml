# Is an Ultima Online mirror match even, and over in good time, in every armour?
rules: uo/duel
vary:
  a.armour: [leather, chain, plate]
  b.armour: [leather, chain, plate]
expect:
  - {metric: win, min: 45%, max: 55%, where: {a.armour: leather, b.armour: leather}}
  - {metric: win, min: 45%, max: 55%, where: {a.armour: chain, b.armour: chain}}
  - {metric: win, min: 45%, max: 55%, where: {a.armour: plate, b.armour: plate}}
  - {metric: seconds, stat: p95, max: 40}
