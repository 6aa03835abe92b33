# The parameters of a siege: those of a battle, with food, arrival times and a whole city.

load("@common/figures.star", "integer", "number", "option", "switch")
load("combat.star", "INTENSITIES")
load("orders.star", "RULES", "army_params", "attacker_params", "city_params", "defender_params")

LARDER = {
    "food": number(1000000000, 0, 1e12, "Food in store for this army; at 0 it starves", "stated"),
    "food_income": number(0, 0, 1e12, "Food that this army's city grows in a day", "stated"),
}

ARRIVES = {"arrives": integer(0, 0, 240, "Whole hours from the start until this army arrives", "stated")}

BESIEGER = LARDER | ARRIVES | {"baron_research": number(0.0, 0, 1, "The share that research adds to gains in the claim", "stated")}

SIEGE = {
    "hour": number(12, 0, 24, "The hour of the day at the start; 22.5 is 22:30", "stated"),
    "max_hours": integer(72, 1, 240, "The siege is called off after this many hours"),
    "a": attacker_params(berserker = 20000, knight = 5000, baron = 5, ram = 100, catapult = 200) | BESIEGER,
    "b": defender_params(ranger = 15000, guardian = 5000) | LARDER,
    "support": army_params() | LARDER | ARRIVES,
    "rival": attacker_params() | BESIEGER | {
        "attack": option("siege", INTENSITIES, "The rival's kind of attack; any but a siege strikes once", "recovered"),
    },
    "city": city_params(
        ["building", "wall", "tower", "trap"],
        town_hall = (10, 1),
        castle = (10, 1),
        woodcutter = (8, 4),
        quarry = (7, 3),
        farm = (8, 2),
        mill = (10, 1),
        warehouse = (8, 2),
        cottage = (8, 3),
        barracks = (10, 4),
        wall = (8, 1),
        ranger_tower = (8, 2),
        pitfall = (8, 1),
    ),
    "rules": RULES | {
        "starvation": option("at_least_one", ["at_least_one", "by_chance"],
                             "A starving stack of under ten loses one unit, or only has a chance to; the guide says both"),
        "food_hours": number(24, 1, 240, "The hours that a unit's food, and food_income, are counted over"),
        "captor_stays": switch(True, "A rival who takes the castle defends it with the army that took it"),
    },
}
