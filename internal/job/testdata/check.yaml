rules: fight.star
vary: {a.level: [2, 3, 4]}
expect: [{metric: win, min: 0.4, max: 0.65}]
trials: 8192
