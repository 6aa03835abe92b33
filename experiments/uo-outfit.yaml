# Which weapon, armour and split of 200 points win an Ultima Online fighter the most duels?
#
# The opponent has a katana, plate, a metal shield and 100 in each stat. Artefacts are left
# out, and a duel must take under 25 seconds on average.
rules: uo/duel
metric: win
vary:
  a.weapon: [dagger, kryss, short_spear, war_fork, spear, katana, scimitar, broadsword, longsword,
             viking_sword, double_axe, bardiche, halberd, quarterstaff, mace, maul, war_mace, war_hammer]
  a.armour: [leather, studded, ring, chain, bone, plate]
  a.str: {from: 75, to: 125, step: 5}
  a.dex: {from: 75, to: 125, step: 5}
require:
  - a.str + a.dex = 200
  - seconds <= 25
