# Combats.ru: two fighters pick zones and strike in the same exchange, until one falls.
#
# Metrics: win (for a), draw (both fall, or neither by max_rounds), rounds and
# hp_left (a's; 0 after a fall).
#
# The game's formulas for crit, dodge and parry are secret, so those are assumed.

load("@common/figures.star", "integer", "number")
load("attack.star", "attack")
load("fighter.star", "DEFENCE", "OFFENCE", "RULES", "check_offence")

FIGHTER = OFFENCE | DEFENCE | {
    "doom_every": integer(0, 0, 100, "Uses Doom once in this many rounds, in the last of them; 0 is never"),
}

params = {
    "a": FIGHTER,
    "b": FIGHTER,
    "rules": RULES | {"hp_per_endurance": number(6, 1, 50, "Hit points from a point of endurance", "recovered")},
    "max_rounds": integer(200, 1, 1000, "A duel that lasts this long is a draw"),
}

def uses_doom(fighter, rounds):
    return fighter.doom_every > 0 and rounds % fighter.doom_every == 0

def trial(p):
    check_offence("a", p.a)
    check_offence("b", p.b)

    a_hp = p.a.endurance * p.rules.hp_per_endurance
    b_hp = p.b.endurance * p.rules.hp_per_endurance
    rounds = 0
    while a_hp > 0 and b_hp > 0 and rounds < p.max_rounds:
        rounds += 1
        print("round %d: a, with %d hp, attacks" % (rounds, math.ceil(a_hp)))
        _, to_b = attack(p.a, p.b, p.rules, uses_doom(p.a, rounds))
        print("round %d: b, with %d hp, attacks" % (rounds, math.ceil(b_hp)))
        _, to_a = attack(p.b, p.a, p.rules, uses_doom(p.b, rounds))
        a_hp -= to_a
        b_hp -= to_b

    win, draw = a_hp > 0 and b_hp <= 0, (a_hp > 0) == (b_hp > 0)
    print("a draw" if draw else "a wins" if win else "b wins")
    return {"win": win, "draw": draw, "rounds": rounds, "hp_left": max(0, a_hp)}
