# Which one upgrade wins an Ultima Online fighter the most duels?
#
# Both start with a katana, plate and a metal shield. Gear that is a tenth worn is there for scale.
rules: uo/duel
builds: uo-upgrades.csv
as: a
metric: win
