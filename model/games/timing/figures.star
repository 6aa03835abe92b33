# Shorthand for declaring parameters, and for checking the tables of a timed game.

def number(default, least, most, doc, origin = "assumed"):
    return param(default, min = least, max = most, doc = doc, origin = origin)

def option(default, choices, doc, origin = "assumed"):
    return param(default, choices = list(choices), doc = doc, origin = origin)

def switch(default, doc, origin = "assumed"):
    return param(default, doc = doc, origin = origin)

def one_of(name, known, what):
    """Returns name, or refuses it. `what` says where it was found and what it should be."""
    if name not in known:
        fail("%s %r; the choices are %s" % (what, name, ", ".join(list(known))))
    return name
