# Idioms of Python that the random programs do not use.
params = {"army": {"orc": 3, "elf": 2}, "bonus": 2}

NAMES = ["orc", "elf"]
GRID = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]

def scaled(factor):
    return lambda x, plus = 0: x * factor + plus

def total(*parts, **named):
    return sum(parts) + sum(named.values())

def trial(p):
    threat = dict(zip(NAMES, roll(2, 20)))
    top = max(threat, key = threat.get)
    ranked = [name for name, _ in sorted(threat.items(), key = lambda pair: -pair[1])]
    names, scores = zip(*threat.items())
    board = [[0] * 3 for _ in range(3)]
    buffs, summons, add = [scaled(k) for k in range(1, 4) if chance(0.5)], [], board[0].append
    add(7)
    while chance(0.8):
        row, column = randint(0, 2), randint(0, 2)
        board[row][column] += GRID[column][row]
        summons.append(dict(p.army, age = len(summons)))
        style = (lambda x: x + 1) if chance(0.5) else scaled(p.bonus)
        summons[0]["age"] = style(summons[-1][top])
    damage = 10
    for place, buff in enumerate(buffs, 1):
        damage = buff(damage, plus = place)
    copy = state(**threat)
    return {
        "top": top.title() + "/" + ranked[-1][0],
        "count": p.army[top] + p.army.get(top + "s", 1),
        "board": sum(sum(board, [])),
        "damage": total(damage, extra = copy.elf, *scores),
        "dice": str(sorted(roll(2, 2))),
        "letters": len([c for c in top.elems() if c in "aeiou"]) + len(names),
        "age": summons[0]["age"] if summons else None,
        "angle": round(math.atan2(damage, threat["orc"]), 2),
        "by": {name: threat[name] > 10 for name in ranked[:1]},
    }
