# What does most to keep a Lord of Ultima castle from capture?
#
# The default siege, with 30 Barons and some mages, meets one change at a time.
# `captured` is the besieger's rate, so the lowest is best.
rules: lou/siege
set: {a.baron: 30, a.mage: 500, a.war_galleon: 1, a.faith: 0.05}
builds: lou-defence.csv
metric: captured
minimize: true
trials: 20000
