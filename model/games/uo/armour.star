# What armour stops. A blow lands on one layer, and only that layer's piece counts.

load("items.star", "ARMOURS", "LAYERS", "listed_bonus")

LAYER_NAMES = list(LAYERS)
LAYER_PERCENTS = [layer.percent for layer in LAYERS.values()]

def pick_layer():
    """The name of the layer that a blow lands on."""
    return choice(LAYER_NAMES, weights = LAYER_PERCENTS)

def piece_defence(fighter, piece, coefficient, shard):
    """What one piece stops. An artefact's magic comes from its wearer's strength."""
    base, grade, magic = ARMOURS[piece].base, fighter.armour_grade, fighter.armour_magic
    if ARMOURS[piece].artefact:
        base, grade, magic = shard.artefact.armour, "none", (fighter.str + 15) * 10

    defence = base * coefficient // 1000
    defence = defence * fighter.armour_durability // fighter.armour_max_durability
    return defence + (listed_bonus(fighter.armour_material, grade) or magic // 70)

def layer_defence(fighter, layer, shard):
    """What is taken off a blow to this layer: its piece, effects and quest items."""
    defence = (fighter.spell_effects + fighter.potion_effects) * shard.effect_bonus
    defence += fighter.quest_bonus

    piece = getattr(fighter.wears, layer)
    if piece == "suit":
        piece = fighter.armour
    if piece != "none":
        coefficient = LAYERS[layer].percent * shard.layer_factor
        defence += piece_defence(fighter, piece, coefficient, shard)
    return defence

def defences(fighter, shard):
    """Each layer's defence, by name."""
    return {layer: layer_defence(fighter, layer, shard) for layer in LAYERS}
