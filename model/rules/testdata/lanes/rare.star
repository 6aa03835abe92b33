# The last side of a chain is rare and long, so the machine usually skips it.
params = {}

def trial(p):
    bonus = 0
    if chance(0.5):
        bonus = 1
    elif chance(0.995):
        bonus = 2
    else:
        bonus = dice(3, 6) + randint(1, 4)
    return {"bonus": bonus}
