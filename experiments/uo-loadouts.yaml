# Which of eight Ultima Online loadouts does best against a katana in plate?
#
# Each spends 200 points on strength and dexterity.
rules: uo/duel
builds: uo-loadouts.csv
as: a
metric: win
