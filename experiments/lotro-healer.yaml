# How much does a fellowship in The Lord of the Rings Online need its healer?
#
# A guardian or a warden holds the troll for two damage dealers, or three.
# Builds and skills are assumed figures.
rules: lotro/fellowship
metric: win
about: healer.build
vary:
  tank.build: [guardian, warden]
  dealers.third: [none, champion]
  healer.build: [none, captain, minstrel]
trials: 1000
