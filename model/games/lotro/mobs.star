# How a mob keeps its threat list during a fight, and whom it attacks.

load("@timing/clock.star", "NEVER", "later", "log")
load("fighter.star", "distance", "engage", "present", "stats")
load("threat.star", "DAMAGE", "HEALING", "enlist", "is_empty", "rank", "remove", "threat", "threat_list", "transfer")

def mob(body, fellows, controllable = True, open_to_manoeuvres = True):
    """The mind of the fighter `body`. It stands idle until someone is on its list."""
    body.foe, body.joins_at = fellows[0], NEVER
    return state(
        body = body, hate = threat_list([f.name for f in fellows]),
        reach = max([0.0] + [skill.range for skill in body.skills.values() if skill.aim == "foe"]),
        reached_at = 0.0,  # when its target was last within reach
        controllable = controllable, open_to_manoeuvres = open_to_manoeuvres,
    )

def notice_attack(fight, m, user, skill, blow):
    now, rules = fight.now, fight.rules
    if blow.damage > 0 and rules.first_blow_threat > 0 and is_empty(m.hate):
        log(now, "%s has struck the first blow on %s" % (user.name, m.body.name))
        enlist(m.hate, user.name, rules.first_blow_threat)
    provoked = (skill.provokes and blow.effect) or (skill.provokes_always and blow.outcome != "miss")
    if blow.damage > 0 or provoked or m.hate.entries[user.name].listed:
        made = threat(stats(user, now), m.body.armed, skill, blow.damage, DAMAGE, blow.grade, rules)
        enlist(m.hate, user.name, made)

def notice_heal(fight, m, healer, patient, skill, grade, healing):
    """Only healing the mob's own target draws it."""
    if m.body.joins_at < NEVER and m.body.foe.name == patient.name:
        made = threat(stats(healer, fight.now), m.body.armed, skill, healing, HEALING, grade, fight.rules)
        enlist(m.hate, healer.name, made)

def draw_threat(fight, user, skill):
    for m in fight.mobs:
        for f in fight.fellows:
            near = distance(user, m.body) <= skill.range and distance(user, f) <= skill.range
            if near and f.name != user.name and present(f, fight.now):
                transfer(m.hate, f.name, user.name, skill.amount)
        log(fight.now, "%s has %d threat with %s" % (user.name, round(m.hate.entries[user.name].threat), m.body.name))

def drop_threat(fight, user, skill):
    user.unseen_until = later(fight.now, skill.seconds)
    for m in fight.mobs:
        remove(m.hate, user.name)

def review(fight, m):
    """Brings the mob's list up to date and turns it on the highest; the first of equals."""
    now, body = fight.now, m.body
    if not fight.instance:
        check_leash(fight, m)

    target, highest = body.foe, -1.0
    for f in fight.fellows:
        if f.morale <= 0:
            remove(m.hate, f.name)
        elif present(f, now) and f.unseen_until <= now and distance(body, f) <= fight.rules.sight:
            enlist(m.hate, f.name)

        standing = rank(m.hate, f.name, now)
        if standing >= 0 and present(f, now):
            engage(f, body, now)

        # A fellow who left an instance stays on the list, but cannot be attacked.
        if standing > highest and (present(f, now) or not fight.instance):
            target, highest = f, standing

    if highest < 0:
        give_up(fight, m)
    elif target.name != body.foe.name or body.joins_at == NEVER:
        log(now, "%s turns on %s, who has %d threat" % (body.name, target.name, round(m.hate.entries[target.name].threat)))
        body.foe, body.joins_at, m.reached_at = target, now, now

def check_leash(fight, m):
    now, body = fight.now, m.body
    if body.joins_at == NEVER or (present(body.foe, now) and distance(body, body.foe) <= m.reach):
        m.reached_at = now
    elif now >= later(m.reached_at, fight.rules.leash):
        log(now, "%s cannot reach %s, and forgets them" % (body.name, body.foe.name))
        remove(m.hate, body.foe.name)
        m.reached_at = now

def give_up(fight, m):
    """With nobody left to attack the list clears, and the mob is whole again."""
    if m.body.joins_at < NEVER:
        log(fight.now, "%s has nobody to fight, and recovers" % m.body.name)
        m.body.joins_at, m.body.morale = NEVER, float(m.body.armed.morale)
        for f in fight.fellows:
            remove(m.hate, f.name)
