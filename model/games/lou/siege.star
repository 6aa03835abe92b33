# Lord of Ultima: a besieges the castle of b, one wave an hour, through day and night.
#
# Each hour support may arrive, a attacks, a rival may attack, and everyone eats.
# It ends when a takes the castle, has no army left, or reaches max_hours.
#
# Metrics: captured, waves (a's), waves_to_capture (given a capture), claim,
# levels_lost (the city's; also split into building_levels_lost and
# defence_levels_lost), the losses, as in lou/battle, and city_points (what the
# city is worth at the end). With support there is support_turned_home, and
# with a rival the label rival.

load("army.star", "kill", "loss_metrics", "size")
load("capture.star", "RIVAL_PENALTY", "has_baron", "moved_claim")
load("city.star", "city_points")
load("combat.star", "fight")
load("destruction.star", "batter", "structure_damage")
load("food.star", "feed")
load("orders.star", "attackers_of", "city_of", "stacks_of")
load("siege_orders.star", "SIEGE")

params = SIEGE

def garrison(name, stacks, group):
    return state(name = name, stacks = stacks, food = group.food, food_income = group.food_income, sated = False)

def besieger(name, group, kind):
    return state(name = name, stacks = attackers_of(name, group), food = group.food, food_income = group.food_income,
                 sated = False, faith = group.faith, score = group.score, baron_research = group.baron_research,
                 kind = kind, arrives = group.arrives, waves = 0, claim = 0, penalty = 0)

def empty(stacks):
    """Stacks that stand ready for an army that is not in the city yet."""
    for stack in stacks:
        stack.count = 0
    return stacks

def due(army, hours):
    return hours >= army.arrives and size(army.stacks) > 0 and (army.kind == "siege" or army.waves == 0)

def wave(army, defenders, city, fallen, hours, p):
    """A battle, then the siege engines, then the Baron."""
    clock = (p.hour + hours) % 24
    army.waves += 1
    print("hour %d, %s o'clock: wave %d of %s" % (hours, clock, army.waves, army.name))
    attack, defence = fight(army, defenders, city, army.kind, clock, p.rules)

    to_buildings, to_defences = structure_damage(army.stacks, defenders, clock, p.rules)
    fallen.buildings += batter(city.buildings, to_buildings)
    fallen.defences += batter(city.defences, to_defences)

    if army.kind == "siege" and has_baron(army.stacks):
        army.claim = moved_claim(army.claim, attack, defence, army.baron_research)
        print("  the claim stands at %s%%" % (round(army.claim * 100) / 100))
    if army.claim == 100:
        print("  %s takes the castle, and every defender dies" % army.name)
        for stack in defenders:
            kill(stack, stack.count)

def move_in(rival, captor, city, rules):
    """The castle's new owner leaves the siege."""
    city.score, captor.food = rival.score, rival.food
    for outside, inside in zip(rival.stacks, captor.stacks):
        inside.count = outside.count if rules.captor_stays else 0
        outside.count = 0

def rival_fate(a, rival):
    if rival.claim == 100:
        return "captured"
    if size(rival.stacks) == 0:
        return "destroyed"
    if a.claim == 100 and rival.kind == "siege":
        return "penalised"
    return "turned home" if a.claim == 100 and rival.waves == 0 else "unaffected"

def trial(p):
    a, rival = besieger("a", p.a, "siege"), besieger("rival", p.rival, p.rival.attack)
    b = garrison("b", stacks_of("b", p.b), p.b)
    support = garrison("support", empty(stacks_of("support", p.support, own = False)), p.support)
    captor = garrison("rival", empty(stacks_of("rival", p.rival)), p.rival)
    defenders = b.stacks + captor.stacks + support.stacks
    city, fallen = city_of(p.city, p.b.score), state(buildings = 0, defences = 0)

    hours, support_arrived = 0, False
    while hours < p.max_hours and a.claim < 100 and size(a.stacks) > 0:
        if support.stacks and hours == p.support.arrives and rival.claim < 100:
            print("hour %d: support arrives" % hours)
            support_arrived, support.food = True, p.support.food
            for stack in support.stacks:
                stack.count = p.support[stack.name]
        if due(a, hours):
            wave(a, defenders, city, fallen, hours, p)
        if rival.stacks and a.claim < 100 and due(rival, hours):
            wave(rival, defenders, city, fallen, hours, p)
            if rival.claim == 100:
                a.penalty = RIVAL_PENALTY
                move_in(rival, captor, city, p.rules)
        for army in [a, b, support, rival, captor]:
            feed(army, p.rules)
        hours += 1

    captured = a.claim == 100
    print("a holds the castle" if captured else "the siege has failed")
    return {
        "captured": captured,
        "waves": a.waves,
        "waves_to_capture": a.waves if captured else None,
        "claim": a.claim,
        "levels_lost": fallen.buildings + fallen.defences,
        "building_levels_lost": fallen.buildings,
        "defence_levels_lost": fallen.defences,
        "support_turned_home": (captured or rival.claim == 100) and not support_arrived if support.stacks else None,
        "rival": rival_fate(a, rival) if rival.stacks else None,
    } | loss_metrics(a.stacks, b.stacks + support.stacks) | {"city_points": city_points(city)}
