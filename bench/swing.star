# One swing of the duel as a whole trial, so that the cost of starting a trial
# and of summarising its metric outweighs the cost of the rules.
load("duel.star", "swing", duel = "params")

params = {name: value for name, value in duel.items() if name != "hp"}

def trial(p):
    return {"damage": swing(p)}
