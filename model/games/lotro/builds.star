# Builds: a class, gear and a way to fight. Every figure in builds.csv and
# weapons.csv is assumed. Either table may have a column for any panel entry.

load("@common/figures.star", "figure", "one_of")
load("character.star", "character")
load("panel.star", "CLASSES", "ENTRIES", "entries", "from_stats", "total")
load("priorities.star", "PRIORITIES")

STANCES = [
    "stand",  # closes to its distance
    "flank",  # and gets behind a foe who cannot turn to face it
    "kite",  # and runs from a foe who comes for it
]

def read_weapons(rows):
    for name, row in rows.items():
        check_columns("weapon %r" % name, row, ["weapon", "sword"])
    return rows

def read_builds(rows, weapons, priorities):
    builds = {}
    for name, row in rows.items():
        where = "build %r has the unknown " % name
        check_columns("build %r" % name, row, ["build", "profession", "priorities", "weapon", "stance", "distance"])
        builds[name] = state(
            profession = CLASSES[one_of(row.profession, CLASSES, where + "profession")],
            priorities = priorities[one_of(row.priorities, priorities, where + "priority list")],
            weapon = weapons[one_of(row.weapon, weapons, where + "weapon")],
            stance = one_of(row.stance, STANCES, where + "stance"),
            distance = figure(row, "distance", "build %r" % name),
            gear = entries(row),
        )
    return builds

def check_columns(what, row, own):
    """A misspelt column would otherwise count for nothing."""
    for column in dir(row):
        one_of(column, own + ENTRIES, what + " has the unknown column")
        if column in ENTRIES:
            figure(row, column, what, signed = True)

BUILDS = read_builds(table("builds.csv"), read_weapons(table("weapons.csv")), PRIORITIES)

def builds_of(*peoples):
    return [name for name, build in BUILDS.items() if build.profession.people in peoples]

def dress(build, level, extra, armed, rules):
    """The build's character, with `extra` panel entries, holding its weapon or not."""
    own = total(entries(build.profession), build.gear, extra, entries(build.weapon) if armed else {})
    panel = total(own, from_stats(build.profession, own))
    return character(build.profession, level, panel, armed and build.weapon.sword, rules)
