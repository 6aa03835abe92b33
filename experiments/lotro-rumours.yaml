# Would extra threat from crits and from the first blow cost a tank the boss in The Lord of the Rings Online?
#
# The guide marks both rules as untested, so they are off by default. Here the
# hunter opens from 35 metres, and gives the tank no head start. Amounts of threat are assumed.
rules: lotro/fellowship
set: {dealers.wait: 0, distance: 35}
metric: tank_share
vary:
  rules.first_blow_threat: [0, 3000]
  rules.critical_threat: [0, 1]
trials: 4000
