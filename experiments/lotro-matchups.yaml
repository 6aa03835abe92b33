# Which build beats which in a duel in The Lord of the Rings Online?
#
# Builds and skills are assumed figures, chosen so that no build rules the field.
rules: lotro/duel
builds: lotro-builds.csv
trials: 2000
