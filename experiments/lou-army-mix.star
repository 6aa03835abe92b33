# Lord of Ultima: an assault by knights and berserkers, with a fixed number of army points to share.

load("@lou/army.star", "UNITS", "loss_metrics", "muster")
load("@lou/city.star", "build_city")
load("@lou/combat.star", "fight", "reaches")

params = {
    "points": param(30000, min = 0, max = 10000000, doc = "The attacker's army points"),
    "knight_share": param(0.5, min = 0, max = 1, doc = "The share of them spent on knights; the rest are berserkers"),
    "garrison": param(20000, min = 1, max = 10000000, doc = "Defending units"),
    "guardians": param(5000, min = 0, max = 10000000, doc = "How many of them are guardians; the rest are rangers"),
}

WORKS = [("wall", 10), ("pitfall", 10), ("barricade", 10)]

def trial(p):
    if p.guardians > p.garrison:
        fail("guardians is %s, but the garrison is only %s" % (p.guardians, p.garrison))
    knights = math.floor(p.points * p.knight_share / UNITS["knight"].size)
    attackers = muster({"knight": knights, "berserker": round(p.points) - knights * UNITS["knight"].size})
    defenders = muster({"guardian": round(p.guardians), "ranger": round(p.garrison) - round(p.guardians)})

    army = state(stacks = attackers, faith = 0, score = 1, penalty = 0)
    attack, defence = fight(army, defenders, build_city(WORKS, score = 1), "assault", 12, state(class_losses = "by_size"))

    losses = loss_metrics(attackers, defenders)
    return {
        "win": not reaches(defence, attack),
        "cost": ratio(losses["attacker_size_lost"], losses["defender_size_lost"]),
    }
