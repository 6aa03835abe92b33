# Combats.ru: one blow or spell from a at b.
#
# Metrics: damage, and outcome (dodged, parried, blocked, shield-blocked,
# pierced, crit, hit or missed). A crit that goes through a parry or a block
# has pierced it; only a spell can miss.
#
# The game's formulas for crit, dodge and parry are secret, so those are assumed.

load("@common/figures.star", "switch")
load("attack.star", "attack")
load("fighter.star", "DEFENCE", "OFFENCE", "RULES", "check_offence")

DOOM = switch(False, "Doom: the blow cannot be dodged, parried or shield-blocked", "stated")

params = {"a": OFFENCE | {"doom": DOOM}, "b": DEFENCE, "rules": RULES}

def trial(p):
    check_offence("a", p.a)

    print("a attacks b")
    outcome, damage = attack(p.a, p.b, p.rules, p.a.doom)
    return {"damage": damage, "outcome": outcome}
