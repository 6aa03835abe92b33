# What decides an Ultima Online duel: the weapon, the armour or the fighter?
rules: uo/duel
metric: win
vary:
  a.weapon: [katana, longsword, war_mace, halberd]
  a.armour: [leather, chain, plate]
  a.str: {from: 60, to: 125}
  a.dex: {from: 60, to: 125}
samples: 1024
trials: 128
