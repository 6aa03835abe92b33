# An event queue of tuples, as a simulator's author would write it.
params = {"length": 30.0}

def trial(p):
    events, damage = [(0.0, "swing"), (1.0, "spell")], 0.0
    while events:
        events = sorted(events)
        now, kind = events.pop(0)
        if now > p.length:
            continue
        if kind == "swing":
            damage += normal(100, 10)
            events.append((now + 2.4, "swing"))
        elif kind == "spell":
            events += [(now + 3 * k, "tick") for k in range(1, 4)] + [(now + uniform(8, 10), "spell")]
        else:
            damage += 40 * math.pow(1.01, now)
    return {"dps": damage / p.length}
