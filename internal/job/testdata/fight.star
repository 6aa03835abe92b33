# a wins half the time, and 10 points more for each level ahead, up to the cap.
def side():
    return {"level": param(3.0, min = 0), "style": param("plain", choices = ["plain", "bold"])}

params = {"a": side(), "b": side(), "cap": 5}

def trial(p):
    a, b = min(p.a.level, p.cap), min(p.b.level, p.cap)
    edge = 0.01 if p.a.style == "bold" else 0
    return {
        "win": chance(0.5 + (a - b) / 11 + edge),
        "seconds": 20 - a + 2 * b + uniform(0, 3),
        "zone": choice(["head", "leg"]),
    }
