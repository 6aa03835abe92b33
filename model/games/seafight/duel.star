# Seafight: two ships in time, until one sinks.
#
# The guide's formulas are lost, and these are rebuilt from its descriptions:
# treat every figure as an estimate. Rockets, zones, charged cannons and healers
# are off until their parameters turn them on.
#
# Metrics: win (a's), draw (both sink, or neither within the time limit),
# seconds, and a's balls_used, hit_points_left, guardians and overlords;
# damage (the hit points that b's ship lost, by cause), uptime (of a's Might, and
# of each effect on b's ship), and hit_points (a's, every 20 seconds).

load("@common/figures.star", "number", "switch")
load("@timing/clock.star", "later", "log", "next_actor")
load("@timing/effects.star", "start_ticking", "uptimes")
load("assumptions.star", "DUEL_RULES")
load("ship.star", "fit")
load("side.star", "SIDE", "acts_at", "new_side", "take_turn")
load("vessel.star", "course")
load("zones.star", "work_zone", "zone")

LONGEST = 1800  # seconds

params = {
    "a": SIDE,
    "b": SIDE,
    "distance": number(30.0, 1, 200, "Distance between the ships at the start"),
    "hydra": switch(False, "A young hydra's zone lies midway between them"),
    "time_limit": number(600.0, 1, LONGEST, "Seconds after which the duel is a draw"),
    "rules": DUEL_RULES,
}

def sail(sides, now, rules):
    """Both ships set their course before either moves. Healers then follow."""
    courses = [course(s.ship, s.enemy.ship.x, s.orders.keeps, s.orders.kites, now, rules, s.orders.speed) for s in sides]
    for s, sailed in zip(sides, courses):
        s.ship.x += sailed
        s.healer.x += course(s.healer, s.ship.x, s.orders.healer.keeps, False, now, rules, s.orders.speed)
        s.looks_at = now

def trial(p):
    rules = p.rules
    a, b = new_side("a", p.a, -p.distance / 2, rules), new_side("b", p.b, p.distance / 2, rules)
    a.enemy, b.enemy, b.ship.losses = b, a, tally()
    vessels = [a.ship, b.ship, a.healer, b.healer]
    hydra = zone("hydra", fit("hydra", state(kind = "npc")))
    if p.hydra:
        start_ticking(hydra.ticks, later(0, rules.tick_seconds), rules.tick_seconds, 1000000, 1.0)

    now, next_beat = 0.0, float(rules.beat)
    hit_points = timeline(20, LONGEST, axis = "seconds")
    hit_points.set(now, a.ship.hit_points)
    while a.ship.hit_points > 0 and b.ship.hit_points > 0:
        now = min(acts_at(a), acts_at(b), hydra.ticks.at, next_beat, float(p.time_limit))
        if now >= p.time_limit:
            log(now, "time is up: a draw")
            break
        if next_beat <= now:
            next_beat = later(now, rules.beat)
            sail([a, b], now, rules)
        work_zone(hydra, vessels, now, rules)
        side = next_actor([a, b], acts_at)
        if acts_at(side) <= now and a.ship.hit_points > 0 and b.ship.hit_points > 0:
            take_turn(side, vessels, now, rules)
        hit_points.set(now, a.ship.hit_points)

    hit_points.end(now)
    effects = {"might": a.might, "frozen": b.ship.frozen, "charmed": b.ship.charmed, "branded": b.ship.branded}
    return {
        "win": a.ship.hit_points > 0 and b.ship.hit_points <= 0,
        "draw": (a.ship.hit_points > 0) == (b.ship.hit_points > 0),
        "seconds": now,
        "balls_used": a.balls_used,
        "hit_points_left": a.ship.hit_points,
        "guardians": a.guardians,
        "overlords": a.overlords,
        "damage": b.ship.losses,
        "uptime": uptimes(effects, now),
        "hit_points": hit_points,
    }
