# How many more duels does each upgrade win an Ultima Online fighter than no upgrade at all?
#
# Both start with a katana, plate and a metal shield. Gear that is a tenth worn is there for scale.
rules: uo/duel
builds: uo-upgrades.csv
as: a
metric: win
baseline: nothing
trials: 20000
