# The parameters that describe a ship, and the fit that they make: its bonuses
# with cannons and equipment counted in. The defaults give a volley of 19,950.

load("@common/figures.star", "integer", "number", "option", "switch")
load("ammunition.star", "BALLS", "ELEMENTS")
load("equipment.star", "BONUSES", "BUILDS", "CANNONS", "PIECES", "combine")

def fractions(defaults):
    """The ship's own bonuses; its equipment's go on top."""
    return {name: number(default, -2, 5, BONUSES[name]) for name, default in defaults.items()}

GEAR = {
    "build": option("bare", BUILDS, "The equipment mounted: a column of builds.csv"),
    "piece": option("none", ["none"] + list(PIECES), "One more piece, from equipment.csv"),
    "pieces": number(1, 0, 100, "How many of that piece"),
}

OFFENCE = {
    "ball": option("explosive", BALLS, "The ammunition fired; a submarine fires torpedoes whatever this says", "stated"),
    "ball_damage": number(0, -1000, 1000, "Added to AD, the ball's main damage"),
    "ball_grade": option("listed", ["listed", "elite", "gold"], "Counts balls as elite or bought for gold, whatever the table says"),
    "cannons": integer(200, 0, 1000, "Cannons mounted, of all types"),
    "cannon": option("standard", CANNONS, "Their type, but for those counted below"),
    "second_cannon": option("heavy", CANNONS, "Another type"),
    "second_cannons": integer(0, 0, 1000, "How many are of that type"),
    "bastion_cannons": integer(0, 0, 1000, "How many are Bastion cannons"),
    "overlord_cannons": integer(0, 0, 1000, "How many are Overlord cannons"),
    "powder": option("none", ["none", "black", "dragon", "cobalt"], "The active powder; any turns on black_powder", "stated"),
    "powder_hit": number(0.03, 0, 5, "Hit chance from any powder"),
    "powder_critical_damage": number(0.1, 0, 5, "Critical damage from black or dragon powder"),
    "ruinous_fire": option(0, range(5), "Level of ruinous fire, which makes flares burn", "stated"),
    "elite_bonus": number(5, 0, 1000, BONUSES["elite_bonus"]),
    "burn_bonus": number(0, -1000, 1000, BONUSES["burn_bonus"]),
} | fractions({
    "elite_percent": 0.3, "damage": 0.15, "damage_player": 0.0, "damage_npc": 0.0, "damage_building": 0.0,
    "occult": 0.0, "piercing": 0.0, "black_powder": 0.0, "critical_chance": 0.1, "critical_damage": 0.5,
    "hit": 1.03, "hit_npc": 0.0, "effect_chance": 0.0, "lifesteal": 0.0, "burn_percent": 0.0,
})

DEFENCE = {
    "hit_points": number(500000, 1, 100000000, "Hit points, before equipment"),
    "voodoo_points": number(0, 0, 100000000, "Voodoo points, before equipment"),
    "voodoo_share": number(0.0, 0, 0.99, "Share of the hit points that become voodoo points instead"),
    "armour_item": option("none", ["none", "agwe", "super"], "The active armour item; either turns on aventurine", "stated"),
    "agwe_armour": number(0.05, 0, 5, "Armour from Agwe's armour"),
    "super_armour": number(0.1, 0, 5, "Armour from super armour"),
    "weak_to": option("none", ELEMENTS, "The right element against it, on the Fenghuang maps"),
} | fractions({
    "elite_prevention": 0.1, "damage_prevention": 0.05, "armour": 0.1, "aventurine": 0.0, "critical_prevention": 0.2,
    "dodge": 0.08, "dodge_npc": 0.0, "effect_evasion": 0.0, "burn_reduction": 0.0,
})

ROCKETS_AND_ZONES = {
    "rockets": integer(0, 0, 10000, "Rockets in stock"),
    "rocket_preset": option(0, range(6), "Level of the rocket preset", "stated"),
    "rocket_master": switch(False, "A rocket master is aboard, without whom the preset does nothing", "stated"),
    "zone": option("none", ["none", "mine", "bomb", "liquid_fire", "voodoo_mine", "voodoo_bomb"],
                   "The zone that it lays: a mine where it is, the others on the enemy"),
} | fractions({"rocket_damage": 0.0, "rocket_prevention": 0.2, "zone_damage": 0.0, "zone_prevention": 0.0})

def battery(name, ship):
    """The number of cannons of each type. A ship described only by DEFENCE has none."""
    if not hasattr(ship, "cannons"):
        return {}
    others = [(ship.second_cannon, ship.second_cannons), ("bastion", ship.bastion_cannons), ("overlord", ship.overlord_cannons)]
    rest = ship.cannons - sum([count for _, count in others])
    if rest < 0:
        fail("%s.second_cannons, bastion_cannons and overlord_cannons come to %s, but %s.cannons is %s" %
             (name, ship.cannons - rest, name, ship.cannons))
    mounted = {}
    for cannon, count in others + [(ship.cannon, rest)]:
        if count > 0:
            mounted[cannon] = mounted.get(cannon, 0) + int(count)
    return mounted

def use_items(ship, bonuses):
    """An active powder or armour item has an effect of its own, and turns on the bonus that needs it."""
    powder, armour = getattr(ship, "powder", "none"), getattr(ship, "armour_item", "none")
    if powder != "none":
        bonuses["damage"] += bonuses["black_powder"]
        bonuses["hit"] += getattr(ship, "powder_hit", 0)
    if powder in ["black", "dragon"]:
        bonuses["critical_damage"] += getattr(ship, "powder_critical_damage", 0)
    if armour != "none":
        bonuses["armour"] += bonuses["aventurine"] + getattr(ship, armour + "_armour", 0)

def fit(name, ship):
    """`ship` is a group of the parameters above and a `kind`; what it leaves out is 0 or none."""
    cannons = battery(name, ship)
    mounted = [(CANNONS[cannon], count) for cannon, count in cannons.items()] + BUILDS[getattr(ship, "build", "bare")]
    if getattr(ship, "piece", "none") != "none":
        mounted.append((PIECES[ship.piece], ship.pieces))
    bonuses = {bonus: value + getattr(ship, bonus, 0) for bonus, value in combine(mounted).items()}

    moved = bonuses["hit_points"] * getattr(ship, "voodoo_share", 0)
    bonuses["hit_points"] -= moved
    bonuses["voodoo_points"] += moved
    use_items(ship, bonuses)
    return state(
        kind = "player" if ship.kind == "submarine" else ship.kind,
        submarine = ship.kind == "submarine",
        cannons = sum(cannons.values()),
        bastion_cannons = cannons.get("bastion", 0),
        overlord_cannons = cannons.get("overlord", 0),
        regenerating_cannons = cannons.get("regenerating", 0),
        ball_damage = getattr(ship, "ball_damage", 0),
        ball_grade = getattr(ship, "ball_grade", "listed"),
        ruinous_fire = getattr(ship, "ruinous_fire", 0),
        weak_to = getattr(ship, "weak_to", "none"),
        **bonuses
    )

def ball_for(setting, ship, name, rules):
    """The ball that this fit fires when a setting asks for `name`. Submarines have only torpedoes, and nobody else has any."""
    if getattr(rules, "any_ball", False):
        return BALLS[name]
    if name == "torpedo" and not ship.submarine:
        fail("%s is torpedo, which only a submarine fires: set the ship's kind to submarine, or rules.any_ball" % setting)
    return BALLS["torpedo" if ship.submarine else name]

def check_ball(name, ship, ball):
    if ball.heals > 0 and ship.regenerating_cannons < ship.cannons:
        fail("%s.ball is %s, which only regenerating cannons fire: set %s.cannon to regenerating, and mount no others" %
             (name, ball.name, name))
