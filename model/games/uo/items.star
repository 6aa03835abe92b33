# The tables of equipment. Materials and grades are stated in the guide; the
# rest is recovered from stock Sphere, but for the shields' sizes, which are
# assumed. An artefact's base figures are unknown, so its cells are empty and
# the `shard` parameters stand in for them.

WEAPONS = table("weapons.csv")
ARMOURS = table("armours.csv")
SHIELDS = table("shields.csv")
LAYERS = table("layers.csv")
MATERIALS = table("materials.csv")
GRADES = table("grades.csv")

def listed_bonus(material, grade):
    """The material's bonus or, if that is zero, the magic grade's. Never both."""
    return MATERIALS[material].bonus or GRADES[grade].bonus
