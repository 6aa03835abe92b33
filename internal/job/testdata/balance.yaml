rules: fight.star
set: {a.level: 1}
tune: {a.level: {from: 1, to: 6}}
expect: [{metric: win, min: 0.4, max: 0.65}]
trials: 8192
