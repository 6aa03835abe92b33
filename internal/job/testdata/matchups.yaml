rules: fight.star
builds: builds.csv
trials: 512
