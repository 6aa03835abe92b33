# A city's structures, and what its wall, towers and traps do in a battle.

load("army.star", "CLASSES", "UNITS", "attack_class", "size")

# A structure names its column in each of the three tables by level.
STRUCTURES = table("structures.csv")
HIT_POINTS = table("hit_points.csv")  # the wood and stone that the level cost
EFFECTS = table("effects.csv")
POINTS = table("points.csv")  # assumed for the castle, the wall and most buildings

def by_level(levels, column):
    return [getattr(row, column) for row in levels.values()]

HIT_POINTS_OF = {name: by_level(HIT_POINTS, kind.hit_points) for name, kind in STRUCTURES.items()}
EFFECT_OF = {name: by_level(EFFECTS, kind.effect) for name, kind in STRUCTURES.items() if kind.effect}
POINTS_OF = {name: by_level(POINTS, kind.points) for name, kind in STRUCTURES.items()}
TOWER_FOR = {kind.acts_on: name for name, kind in STRUCTURES.items() if kind.role == "tower"}
TRAP_FOR = {kind.acts_on: name for name, kind in STRUCTURES.items() if kind.role == "trap"}

def build_city(plan, score):
    """A city from a list of (structure, level), one for each that stands."""
    city = state(score = score, works = {name: [] for name in EFFECT_OF}, structures = [], buildings = [], defences = [])
    for name, level in plan:
        structure = state(name = name, level = level, lowest = STRUCTURES[name].lowest,
                          hit_points = HIT_POINTS_OF[name])
        city.structures.append(structure)
        if name in city.works:
            city.works[name].append(structure)
        if level > structure.lowest:  # it has a level to lose
            pool = city.buildings if STRUCTURES[name].role == "building" else city.defences
            pool.append(structure)
    return city

def city_points(city):
    """What the city adds to its owner's score. A town hall and a castle at level 1 make 7."""
    return sum([POINTS_OF[structure.name][structure.level] for structure in city.structures])

def effect(city, name):
    """Towers or traps of one kind add up."""
    return sum([EFFECT_OF[name][structure.level] for structure in city.works[name]])

def wall_bonus(city, unit):
    return 0 if unit.kind == "ship" else effect(city, "wall") / 100

def house(defenders, name, places):
    """Puts units of one kind in towers, own units before support. Returns the places left."""
    stacks = [stack for stack in defenders if stack.name == name]
    for stack in sorted(stacks, key = lambda stack: not stack.own):
        stack.in_towers = min(stack.count, places)
        places -= stack.in_towers
    return places

def man_towers(city, defenders):
    """City guards fill the spare places, as many to a place as the missing unit's size."""
    spare = 0
    for name, tower in TOWER_FOR.items():
        spare += house(defenders, name, effect(city, tower)) * UNITS[name].size
    house(defenders, "city_guard", spare)

def spring_traps(city, attackers):
    """Traps neutralise army points of one class, at most half of them."""
    for name in CLASSES:
        stacks = [stack for stack in attackers if attack_class(stack.unit) == name]
        points = size(stacks)
        caught = min(effect(city, TRAP_FOR[name]), points / 2)
        for stack in stacks:
            stack.free = 1 - caught / points if caught else 1
        if caught:
            print("  traps catch %d army points of %s" % (round(caught), name))
