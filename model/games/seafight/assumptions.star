# The figures and readings that the guide does not give. Scenarios offer them as
# the group `rules`, and the mechanics take that group as an argument.

load("@common/figures.star", "number", "option", "switch")

NO_GUARDIAN = ["safe", "group", "bonus", "mini_game", "raid"]

VOLLEY_RULES = {
    "map": option("open_sea", ["open_sea", "fenghuang"] + NO_GUARDIAN,
                  "Elements count on the Fenghuang maps; the last five allow no Guardian", "stated"),
    "burn_event": switch(False, "An event adds 50% to damage over time", "stated"),
    "roll_each_ball": switch(False, "Each ball rolls to hit, where the guide multiplies by the hit chance"),
    "voodoo_shields": switch(True, "Ordinary balls strike voodoo points before hit points"),
    "any_ball": switch(False, "Any ship fires any ball, where the guide gives torpedoes to submarines, and nothing else", "stated"),
    "super_voodoo_occult": switch(False, "Occult bonuses raise a super voodoo ball's damage to voodoo points; the guide says both"),
    "burn_formula": option("multiply", ["multiply", "add"], "multiply: (1 + DoTB%) x (1 - DoTR); add: 1 + DoTB% - DoTR"),
    "burn_ticks": option(4, range(1, 21), "Ticks of damage over time"),
    "ruinous_fire_burn": number(2.0, 0, 100, "A flare's damage a tick for each level of ruinous fire, up to the third"),
    "lifesteal_share": number(0.2, 0, 1, "Share of the voodoo points taken that lifesteal balls restore"),
}

DUEL_RULES = VOLLEY_RULES | {
    "beat": number(1.0, 0.25, 5, "Seconds between moves"),
    "tick_seconds": number(1.0, 0.25, 10, "Seconds between ticks of damage over time"),
    "freeze_seconds": number(8.0, 0, 60, "How long a frozen ship cannot move"),
    "cleanse_cooldown": number(30.0, 0, 600, "Seconds between cleanses"),
    "blast_radius": number(8.0, 0, 100, "Reach of a voodoo blast"),
    "rocket_damage": number(8000.0, 0, 1000000, "Damage of one rocket"),
    "rocket_reload": number(10.0, 0.5, 120, "Seconds between salvoes"),
    "rockets_per_level": option(1, range(6), "Rockets that each level of the preset adds to a salvo"),
    "brand": option("subtract", ["subtract", "cancel"], "A brand takes 100 points off rocket prevention, or takes it to 0"),
    "zone_damage": number(20000.0, 0, 1000000, "Damage of a mine or a bomb"),
    "zone_burn": number(4000.0, 0, 1000000, "Damage a tick in a liquid-fire or hydra zone"),
    "zone_radius": number(10.0, 0, 100, "Reach of a zone"),
    "zone_fuse": number(3.0, 0, 60, "Seconds from laying a zone to its first damage, or until a mine is armed"),
    "zone_cooldown": number(30.0, 1, 600, "Seconds between zones"),
    "mine_trigger": option("contact", ["contact", "timer"], "A mine waits for the enemy to enter its zone, or bursts once armed", "stated"),
    "breach_damage": number(30000.0, 0, 1000000, "Damage of a submarine's breach"),
    "breach_range": number(20.0, 0, 100, "Range of the breach, before Triton's trident"),
    "breach_cooldown": number(20.0, 1, 600, "Seconds between breaches"),
    "bastion_charge": number(600.0, 1, 1000000, "Elite balls that Bastion cannons fire to summon the Guardian"),
    "skull_charge": number(2.0, 1, 10, "How many balls a skull ball counts as, in Bastion cannons"),
    "guardian_chance": number(0.25, 0, 1, "Chance that the Guardian copies a volley"),
    "guardian_type": option("by_target", ["by_target", "attacking"],
                            "The Guardian attacks NPCs, but players only once they have attacked; or it attacks anyone", "stated"),
    "guardian_radius": number(15.0, 0, 100, "Reach of the Guardian's zone"),
    "guardian_hit_points": number(10000000, 1, 100000000, "The Guardian's hit points", "stated"),
    "overlord_charge": number(600.0, 1, 1000000, "Elite balls that Overlord cannons fire to call the Overlord"),
}
