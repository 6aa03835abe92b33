# Where does defence against fire stop paying in Combats, by the defender's level?
#
# The cap of 800 is stated, and the lower caps of low levels are
# assumed. Dark magic has no defence of its own, so its curves are flat.
rules: combats/strike
set: {a.intellect: 40}
metric: damage
about: b.magic_defence.fire
vary:
  a.spell: [fire, dark]
  b.level: [4, 8]
  b.magic_defence.fire: {from: 5, to: 1005, step: 25}
trials: 20000
