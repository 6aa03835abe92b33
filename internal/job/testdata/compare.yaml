rules: fight.star
builds: builds.csv
as: a
metric: win
trials: 8192
