# Ranges too wide for the 52 bits of a float, and the widest that is not.
def trial(p):
    return {
        "thirds": randint(0, 3 * (1 << 46) - 1),
        "offset": randint(-7, 5 * (1 << 40)),
        "rolled": randint(dice(1, 6), (1 << 44) + dice(1, 6)),
        "narrow": randint(1, 1 << 40),
    }
