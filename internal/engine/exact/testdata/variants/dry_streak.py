from swingset import chance


def trial(p):
    kills = 1
    while not chance(1 / 5000):
        kills += 1
    return {"kills": kills, "dry": kills > 10000}
