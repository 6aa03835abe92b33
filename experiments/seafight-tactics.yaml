# Which of eleven Seafight tactics beats which?
#
# Rockets, mines, burns, charms, a healer, a Guardian, a submarine and an NPC
# meet in turn. Nearly every figure is assumed, and each ship's hit points are
# chosen to make it about as strong as the rest.
rules: seafight/duel
builds: seafight-tactics.csv
trials: 1000
