rules: fight.star
for: {a.level: {from: 0, to: 4.5}}
goal: win=0.55
trials: 8192
