# With no healer, when should a fellow in The Lord of the Rings Online leave the fight to recover?
#
# Each leaves once, for 20 seconds. In the open world the boss wastes time on a
# target who has gone; in an instance it turns on the next. The rates of
# regeneration out of combat are assumed.
rules: lotro/fellowship
set: {healer.build: none, dealers.third: champion, retreat_seconds: 20}
metric: win
about: retreat_below
vary:
  instance: [true, false]
  retreat_below: {from: 0, to: 0.9, step: 0.1}
trials: 2000
