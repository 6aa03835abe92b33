WEAPONS = [
    "1d8", "2d6+1", "D%", "5", "1d12 + 1d4 - 2", "4d6kh3", "2d20kl1+3", "3d4-1d6", "0d6", "5d10dh2 - 6d8kh2",
    "1d10", "3d6", "1d4+1", "20d6", "2d8+4",
]
SWORDS = ["1d8", "2d6+1", "1d10+2"]

def trial(p):
    total = 0
    for _ in range(3):  # a stream that one engine moved on differently would show in the later passes
        total += dice(choice(WEAPONS))
    return {
        "any": total,
        "sword": dice(choice(SWORDS)),
        "ability": dice("4d6kh3"),
        "none": dice("3d6kh0"),
        "made": dice("%dd6+%d" % (randint(1, 3), randint(0, 2))),
        "made_widely": dice("2d%d-%d" % (randint(1, 100000), randint(0, 100000))),
    }
