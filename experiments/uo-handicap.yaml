# How many hit points make up for leather against plate in an Ultima Online duel?
rules: uo/duel
set: {a.armour: leather, b.armour: plate}
for: {a.hp: {from: 100, to: 500}}
goal: win=50%
trials: 200000
