# The parameters of a siege: those of a battle, with food, arrival times and a whole city.

load("combat.star", "INTENSITIES")
load("orders.star", "RULES", "army_params", "attacker_params", "city_params", "defender_params", "stated")

LARDER = {
    "food": stated(1000000000, "Food in store for this army; at 0 it starves", 1e12),
    "food_income": stated(0, "Food that this army's city grows in a day", 1e12),
}

ARRIVES = {"arrives": stated(0, "Whole hours from the start until this army arrives", 240)}

BESIEGER = LARDER | ARRIVES | {"baron_research": stated(0.0, "The share that research adds to gains in the claim", 1)}

SIEGE = {
    "hour": stated(12, "The hour of the day at the start; 22.5 is 22:30", 24),
    "max_hours": param(72, min = 1, max = 240, doc = "The siege is called off after this many hours", origin = "assumed"),
    "a": attacker_params(berserker = 20000, knight = 5000, baron = 5, ram = 100, catapult = 200) | BESIEGER,
    "b": defender_params(ranger = 15000, guardian = 5000) | LARDER,
    "support": army_params() | LARDER | ARRIVES,
    "rival": attacker_params() | BESIEGER | {
        "attack": param("siege", choices = list(INTENSITIES), origin = "recovered",
                        doc = "The rival's kind of attack; any but a siege strikes once"),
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
        "starvation": param("at_least_one", choices = ["at_least_one", "by_chance"], origin = "assumed",
                            doc = "A starving stack of under ten loses one unit, or only has a chance to; the guide says both"),
        "food_hours": param(24, min = 1, max = 240, origin = "assumed",
                            doc = "The hours that a unit's food, and food_income, are counted over"),
        "captor_stays": param(True, origin = "assumed",
                              doc = "A rival who takes the castle defends it with the army that took it"),
    },
}
