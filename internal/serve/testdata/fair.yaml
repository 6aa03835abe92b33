# Is the arena <u>fair</u>?
rules: arena.py
builds: roster.xlsx
trials: 5000
tune:
  roster.*.hp: {by: 60%}
expect:
  - {metric: score, min: 42%, max: 58%}
