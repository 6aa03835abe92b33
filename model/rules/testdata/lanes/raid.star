# The hardest shape for lanes: five actors in time, with cooldowns, expiring effects and a threat table.
params = {"boss_hp": 2600, "limit": 90.0}

SKILLS = {
    "taunt": {"cooldown": 8.0, "low": 0, "high": 0, "threat": 150},
    "slash": {"cooldown": 0.0, "low": 14, "high": 22, "threat": 12},
    "poison": {"cooldown": 9.0, "low": 4, "high": 6, "threat": 0},
    "stun": {"cooldown": 15.0, "low": 8, "high": 10, "threat": 20},
    "bolt": {"cooldown": 3.0, "low": 40, "high": 70, "threat": 0},
    "mend": {"cooldown": 2.5, "low": 50, "high": 80, "threat": 0},
    "smash": {"cooldown": 7.0, "low": 90, "high": 150, "threat": 0},
}

def actor(name, hp, pace, skills):
    return state(name = name, hp = hp, most = hp, pace = pace, at = uniform(0, pace),
                 skills = skills, ready = {skill: 0.0 for skill in skills}, effects = [])

def affected(who, kind, now):
    return any([e.kind == kind and e.until > now for e in who.effects])

def pick_skill(who, party, now):
    for skill in who.skills:
        if who.ready[skill] > now:
            continue
        if skill == "mend" and all([f.hp <= 0 or f.hp > 0.7 * f.most for f in party]):
            continue
        return skill
    return None

def trial(p):
    party = [
        actor("tank", 700, 1.5, ["taunt", "slash"]),
        actor("rogue", 300, 1.0, ["poison", "stun", "slash"]),
        actor("mage", 240, 1.8, ["bolt"]),
        actor("healer", 260, 1.4, ["mend", "slash"]),
    ]
    boss = actor("boss", p.boss_hp, 1.6, ["smash", "slash"])
    threat = {f.name: 0 for f in party}
    now, swaps, last = 0.0, 0, None
    while boss.hp > 0 and now < p.limit:
        alive = [f for f in party if f.hp > 0]
        if not alive:
            break
        who = min(alive + [boss], key = lambda f: f.at)
        now = who.at
        who.at += who.pace
        who.effects = [e for e in who.effects if e.until > now]
        for e in who.effects:
            who.hp -= e.amount
        skill = pick_skill(who, party, now)
        if skill == None or affected(who, "stun", now):
            continue
        row = SKILLS[skill]
        who.ready[skill] = now + row["cooldown"]
        size = randint(row["low"], row["high"]) * (1.5 if chance(0.15) else 1)
        if who == boss:
            target = max(alive, key = lambda f: threat[f.name])
            swaps += 1 if last and target != last else 0
            last = target
            target.hp -= size
        elif skill == "mend":
            patient = sorted(alive, key = lambda f: f.hp / f.most)[0]
            patient.hp = min(patient.most, patient.hp + size)
            threat[who.name] += size / 2
        else:
            boss.hp -= size
            threat[who.name] += size + row["threat"]
            if skill in ("poison", "stun"):
                boss.effects.append(state(kind = skill, until = now + (6 if skill == "poison" else 2), amount = size))
    return {
        "win": boss.hp <= 0,
        "seconds": now,
        "dps": ratio(p.boss_hp - boss.hp, now),
        "swaps": swaps,
        "fallen": "+".join([f.name for f in party if f.hp <= 0]) or "nobody",
        "threat": threat,
    }
