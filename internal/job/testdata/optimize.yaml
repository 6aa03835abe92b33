rules: fight.star
metric: seconds
minimize: true
vary:
  a.style:
  a.level: {from: 0, to: 5, step: 0.25}
require: ["win<=60%"]
trials: 1024
