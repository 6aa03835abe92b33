# Lists made by repeating, a fixed or a rolled number of times.
def trial(p):
    deck = ["land"] * 17 + ["spell", "trap"] * randint(-5, 70)
    shuffle(deck)
    faces = roll(randint(0, 3), 6) * randint(0, 40)
    shared = [[0]] * randint(2, 30)
    shared[0][0] = 5
    return {"cards": len(deck), "top": deck[0], "faces": sum(faces), "shared": shared[-1][0], "none": len([1] * 0)}
