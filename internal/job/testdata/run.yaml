rules: fight.star
vary: {a.level: {from: 0, to: 10, step: 0.7}}
refine: true
trials: 512
