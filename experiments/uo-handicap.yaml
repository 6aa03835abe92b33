# How many hit points does a dagger need for an even duel with a katana?
rules: uo/duel
set: {a.weapon: dagger}
for: {a.hp: {from: 100, to: 1000}}
goal: win=50%
trials: 200000
