# Seafight: one volley by a at a player, an NPC or a building.
#
# The guide's formulas are lost, and these are rebuilt from its descriptions:
# treat every figure as an estimate.
#
# Metrics: damage (to hit points), voodoo_damage, crit, effect (the ball's took
# hold) and, for the balls that have them, burn (over all ticks), restored (the
# shooter's voodoo points) and healed.

load("@common/figures.star", "number", "option")
load("@timing/clock.star", "log")
load("assumptions.star", "VOLLEY_RULES")
load("ship.star", "DEFENCE", "GEAR", "OFFENCE", "ball_for", "check_ball", "fit")
load("shot.star", "regenerate", "shoot")

params = {
    "a": {"kind": option("player", ["player", "submarine", "npc"], "What is shooting", "stated")} | OFFENCE | GEAR,
    "b": {"kind": option("player", ["player", "npc", "building"], "What is shot at", "stated")} | DEFENCE | GEAR | {
        "missing": number(0.5, 0, 1, "Share of its hit points that it lacks; only regenerating balls care"),
    },
    "rules": VOLLEY_RULES,
}

def trial(p):
    a, b = fit("a", p.a), fit("b", p.b)
    ball = ball_for("a.ball", a, p.a.ball, p.rules)
    check_ball("a", a, ball)

    if ball.heals > 0:
        healed = regenerate(ball, a.cannons, b.hit_points * p.b.missing)
        log(0, "a fires %d %s balls: b regains %d hit points" % (a.cannons, ball.name, round(healed)))
        return {"damage": 0, "voodoo_damage": 0, "crit": False, "effect": False, "healed": healed}

    shot = shoot(a, b, ball, a.cannons, b.voodoo_points, p.rules)
    log(0, "a fires %d %s balls%s: %d damage, %d voodoo damage, effect %s" %
           (a.cannons, ball.name, " (critical)" if shot.critical else "", round(shot.hull), round(shot.voodoo), shot.effect))
    return {
        "damage": shot.hull,
        "voodoo_damage": shot.voodoo,
        "crit": shot.critical,
        "effect": shot.effect != "none",
        "burn": shot.burn * shot.ticks if shot.ticks > 0 else None,
        "restored": shot.restored if ball.name == "lifesteal" else None,
    }
