# Which of the four Combats builds beats which: dodger, critter, tank or mage?
#
# Each spends 120 points. The game's formulas for crit, dodge and spells are
# secret, so the answer rests on the assumed ones: try --set rules.curve=ratio.
rules: combats/duel
builds: combats-builds.csv
trials: 20000
