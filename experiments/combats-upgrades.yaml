# Which one upgrade wins a Combats fighter the most duels against their twin?
#
# The sizes of the upgrades are assumed, and so are the curves of crit, dodge and parry.
rules: combats/duel
builds: combats-upgrades.csv
as: a
metric: win
