rules: fight.star
metric: win
vary: {a.level: {from: 1, to: 5}, a.style: [plain, bold]}
samples: 64
trials: 64
