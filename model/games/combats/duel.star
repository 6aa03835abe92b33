# Combats.ru: two fighters pick zones and strike in the same exchange, until one falls.
#
# Metrics: win (for a), draw (both fall, or neither by max_rounds), rounds and
# hp_left (a's; 0 after a fall).
#
# The game's formulas for crit, dodge and parry are secret, so those are assumed.

load("attack.star", "attack")
load("fighter.star", "DEFENCE", "OFFENCE", "RULES", "assumed", "check_defence", "check_offence", "check_whole", "recovered")

FIGHTER = OFFENCE | DEFENCE | {
    "doom_every": assumed(0, "Uses Doom once in this many rounds, in the last of them; 0 is never", 100),
}

params = {
    "a": FIGHTER,
    "b": FIGHTER,
    "rules": RULES | {"hp_per_endurance": recovered(6, "Hit points from a point of endurance", 50, least = 1)},
    "max_rounds": assumed(200, "A duel that lasts this long is a draw", 1000, least = 1),
}

def uses_doom(fighter, rounds):
    return fighter.doom_every > 0 and rounds % fighter.doom_every == 0

def trial(p):
    for side, fighter in [("a", p.a), ("b", p.b)]:
        check_offence(side, fighter)
        check_defence(side, fighter)
        check_whole(side + ".doom_every", fighter.doom_every)
    check_whole("max_rounds", p.max_rounds)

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
