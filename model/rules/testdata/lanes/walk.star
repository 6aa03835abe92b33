# Squares of a board as keys.
params = {"steps": 60}

def trial(p):
    at, visits = (0, 0), {}
    for _ in range(p.steps):
        dx, dy = choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        at = (clamp(at[0] + dx, 0, 7), clamp(at[1] + dy, 0, 7))
        visits[at] = visits.get(at, 0) + 1
    return {"squares": len(visits), "most": max(visits.values()), "corner": (7, 7) in visits}
