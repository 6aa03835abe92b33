# Shorthand for declaring parameters, and for checking the cells of a table.
# A figure is "assumed" unless a last argument calls it "stated" or "recovered".

def number(default, least, most, doc, origin = "assumed"):
    return param(default, min = least, max = most, doc = doc, origin = origin)

def integer(default, least, most, doc, origin = "assumed"):
    return param(default, min = least, max = most, doc = doc, origin = origin, whole = True)

def option(default, choices, doc, origin = "assumed"):
    return param(default, choices = list(choices), doc = doc, origin = origin)

def switch(default, doc, origin = "assumed"):
    return param(default, doc = doc, origin = origin)

def one_of(name, known, what):
    """Returns name, or refuses it. `what` says where it was found and what it should be."""
    if name not in known:
        fail("%s %r; the choices are %s" % (what, name, ", ".join(list(known))))
    return name

def figure(row, column, what, signed = False):
    """A table's cell as a float; an empty one is 0. `what` names the row in a refusal."""
    value = getattr(row, column) or 0
    if type(value) not in ["int", "float"]:
        fail("%s has %r under %s, which is not a number" % (what, value, column))
    if value < 0 and not signed:
        fail("%s has a negative %s" % (what, column))
    return float(value)
