# Dice pools: keep the best, explode sixes, reroll ones.
params = {"shots": 20}

def ability():
    return sum(sorted(roll(4, 6))[1:])

def exploding():
    faces = [randint(1, 6)]
    while faces[-1] == 6:
        faces.append(randint(1, 6))
    return sum(faces)

def trial(p):
    scores = sorted([ability() for _ in range(6)], reverse = True)
    hits = [d if d > 1 else randint(1, 6) for d in roll(p.shots, 6)]
    wounds = [d for d in roll(len([d for d in hits if d >= 3]), 6) if d >= 4]
    return {"best": scores[0], "total": sum(scores), "wounds": len(wounds), "burst": exploding()}
