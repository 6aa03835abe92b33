# One side of a duel: a ship with its orders and stores, its healer and its Guardian.

load("@timing/clock.star", "NEVER", "later", "log", "next_event")
load("@timing/effects.star", "effect", "is_on", "stop", "tick")
load("@timing/figures.star", "number", "option", "switch")
load("ammunition.star", "BALLS")
load("charged.star", "dismiss_guardian", "release_charges")
load("gunnery.star", "breach", "fire_cannons", "fire_rockets", "heal")
load("ship.star", "DEFENCE", "GEAR", "OFFENCE", "ROCKETS_AND_ZONES", "fit")
load("vessel.star", "at_sea", "harm", "vessel")
load("zones.star", "lay_zone", "work_zone", "zone")

HEALING = [name for name, ball in BALLS.items() if ball.heals > 0]
HARMFUL = [name for name in BALLS if name not in HEALING]

SIDE = {"kind": option("player", ["player", "submarine", "npc"], "What kind of ship it is", "stated")} | OFFENCE | {
    "ball": option("explosive", HARMFUL, "The ammunition fired; regenerating balls are for the healer", "stated"),
    "stock": number(20000, 0, 10000000, "Balls in stock"),
    "reserve_ball": option("hollow", HARMFUL, "The ammunition fired when those run out"),
    "reserve_stock": number(20000, 0, 10000000, "Reserve balls in stock"),
    "reload": number(5.0, 0.5, 60, "Seconds between volleys, the healer's too"),
    "range": number(25.0, 0, 100, "Range of its cannons, rockets and zones, and of its healer"),
    "aims_at": option("ship", ["ship", "healer", "guardian"], "What its cannons shoot first"),
    "speed": number(2.0, 0, 20, "Distance sailed in a second"),
    "keeps": number(20.0, 0, 100, "The distance to which it closes"),
    "kites": switch(False, "It also sails away from an enemy who is nearer than that"),
    "cleanses": number(0, 0, 100, "Items in stock that clear a charm and a freeze"),
    "leaves_at": number(0.0, 0, 3600, "When it leaves the map for a while; 0 is never"),
    "away": number(10.0, 1, 600, "Seconds for which it stays away"),
} | DEFENCE | ROCKETS_AND_ZONES | GEAR | {
    "healer": {
        "ball": option("none", ["none"] + HEALING, "What a group mate heals it with; none is no healer", "stated"),
        "cannons": number(50, 0, 1000, "The healer's regenerating cannons"),
        "hit_points": number(200000, 1, 100000000, "The healer's hit points"),
        "voodoo_points": number(0, 0, 100000000, "The healer's voodoo points"),
        "keeps": number(4.0, 0, 100, "The distance at which the healer follows"),
    },
}

def new_side(name, orders, x, rules):
    """`orders` is the group SIDE."""
    for store in ["stock", "reserve_stock", "rockets", "cleanses"]:
        if getattr(orders, store) % 1 != 0:
            fail("%s.%s is %s: give a whole number" % (name, store, getattr(orders, store)))
    ship, mate = fit(name, orders), orders.healer
    healer = fit(name, state(kind = "player", hit_points = mate.hit_points, voodoo_points = mate.voodoo_points))
    guardian = fit(name, state(kind = "npc", hit_points = rules.guardian_hit_points))
    return state(
        orders = orders, enemy = None,
        ship = vessel(name, ship, x),
        healer = vessel(name + "'s healer", healer, x + (mate.keeps if x > 0 else -mate.keeps), mate.ball != "none"),
        guardian = vessel(name + "'s Guardian", guardian, x, afloat = False),
        hold = state(ball = BALLS[orders.ball], balls = int(orders.stock)),
        reserve = state(ball = BALLS[orders.reserve_ball], balls = int(orders.reserve_stock)),
        healing_ball = BALLS[HEALING[0] if mate.ball == "none" else mate.ball],
        rockets = orders.rockets, cleanses = orders.cleanses, zone = zone(orders.zone, ship),
        bastion_charge = 0.0, overlord_charge = 0.0, might = effect(),
        looks_at = 0.0, cannons_ready = 0.0, rockets_ready = 0.0, breach_ready = 0.0, zone_ready = 0.0,
        healer_ready = 0.0, cleanse_ready = 0.0, guardian_ends = NEVER,
        leaves_at = float(orders.leaves_at or NEVER),
        balls_used = 0, guardians = 0, overlords = 0,
    )

def acts_at(side):
    return min(side.looks_at, side.zone.ticks.at, side.ship.burn.at, side.healer.burn.at, side.guardian.burn.at)

def take_turn(side, vessels, now, rules):
    """Does everything of this side's that is due. `vessels` are those that zones can harm."""
    ship = side.ship
    for v in [ship, side.healer, side.guardian]:
        harm(v, tick(v.burn, now), "burning", now)
    work_zone(side.zone, vessels, now, rules)

    if side.leaves_at <= now:
        log(now, "%s leaves the map" % ship.name)
        side.leaves_at, ship.away_until = NEVER, later(now, side.orders.away)
    if side.guardian_ends <= now or not at_sea(ship, now):
        dismiss_guardian(side, now)

    if at_sea(ship, now):
        cleanse(side, now, rules)
        fire_cannons(side, now, rules)
        release_charges(side, now, rules)
        fire_rockets(side, now, rules)
        breach(side, now, rules)
        lay_zone(side, now, rules)
        heal(side, now)
    side.looks_at = next_event(now, [
        side.cannons_ready, side.rockets_ready, side.breach_ready, side.zone_ready, side.healer_ready,
        side.guardian_ends, side.leaves_at, ship.away_until, ship.charmed.until,
    ])

def cleanse(side, now, rules):
    """Clears a charm and a freeze, but never a brand."""
    ship = side.ship
    if side.cleanses > 0 and side.cleanse_ready <= now and (is_on(ship.charmed, now) or is_on(ship.frozen, now)):
        log(now, "%s is cleansed" % ship.name)
        side.cleanses -= 1
        side.cleanse_ready = later(now, rules.cleanse_cooldown)
        stop(ship.charmed, now)
        stop(ship.frozen, now)
