# Reads and checks the table of balls. Its `origin` column says which figures are
# stated; which balls are elite is assumed throughout.
#
# `strikes` says where a ball's main damage goes while the target has voodoo
# points: to them, to the hull, or to either, as rules.voodoo_shields decides.

load("@common/figures.star", "figure", "one_of")

ELEMENTS = ["none", "fire", "water"]

def read_ball(name, row):
    where = "ball %r has the unknown " % name
    figures = {
        column: figure(row, column, "ball %r" % name)
        for column in ["damage", "occult", "piercing", "chance", "burn", "building_bonus", "heals"]
    }
    return state(
        name = name,
        elite = row.elite,
        strikes = one_of(row.strikes, ["either", "voodoo", "hull"], where + "target"),
        effect = one_of(row.effect or "none", ["none", "blast", "charm", "freeze", "brand"], where + "effect"),
        element = one_of(row.element or "none", ELEMENTS, where + "element"),
        **figures
    )

BALLS = {name: read_ball(name, row) for name, row in table("ammunition.csv").items()}
