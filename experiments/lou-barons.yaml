# How many Barons does a Lord of Ultima siege need to capture the castle nine times in ten?
#
# The claim moves only while a Baron lives, and the default siege's five seldom last.
rules: lou/siege
for: {a.baron: {from: 1, to: 60}}
goal: captured>=90%
trials: 10000
