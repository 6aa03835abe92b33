rules: fight.star
set: {a.level: 5}
metric: seconds
stat: {b.level: 1, a.level: 2}
trials: 512
