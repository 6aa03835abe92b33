# Cooldowns that are kept by the ability's function.
def trial(p):
    def strike():
        return 3

    def smash():
        return randint(1, 9)

    ready, damage = {strike: 0, smash: 0}, 0
    for second in range(60):
        ability = choice([strike, smash])
        if ready[ability] <= second:
            damage += ability()
            ready[ability] = second + randint(1, 4)
    return {"damage": damage, "first": ready.keys()[0]()}
