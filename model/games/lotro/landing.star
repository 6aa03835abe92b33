# What happens when a skill lands: its damage or healing, then its effect.

load("@timing/clock.star", "NEVER", "log")
load("@timing/effects.star", "start")
load("action.star", "cancel", "inducing", "interrupt")
load("control.star", "HOLDS", "afflict", "can_use", "cure", "describe_control")
load("fighter.star", "behind", "changes", "credit", "distance", "engage", "hurt", "most_hurt", "present", "restore", "stats")
load("mobs.star", "draw_threat", "drop_threat", "notice_attack", "notice_heal")
load("movement.star", "current_speed")
load("skills.star", "CONTROLS", "CURES", "MODIFIERS")
load("speed.star", "hasten", "slow_down")
load("strike.star", "drained", "heal", "stacked", "strike")
load("threat.star", "force")

def land(fight, user):
    now, skill = fight.now, user.action.skill
    user.action.lands_at = NEVER
    target = user.foe if skill.aim == "foe" else user if skill.aim == "self" else most_hurt(user, skill.range, now)
    if not present(user, now) or not present(target, now):
        return

    takes_hold = skill.effect != "none"
    if skill.aim == "foe":
        takes_hold = land_attack(fight, user, target, skill)
    elif skill.high > 0:
        land_heal(fight, user, target, skill)
    else:
        log(now, "%s uses %s" % (user.name, skill.name))
    if takes_hold and target.morale > 0:
        land_effect(fight, user, target, skill)
    if target.morale <= 0:
        log(now, "%s is defeated" % target.name)

def land_attack(fight, user, target, skill):
    """Returns whether the skill's effect got through."""
    now = fight.now
    engage(user, target, now)
    attacker = stats(user, now)
    blow = strike(
        attacker, stats(target, now), skill, fight.rules,
        behind = behind(user, target),
        miss_debuff = sum(changes(fight, user, "miss")),
        damage_factor = user.damage_scale * stacked(changes(fight, user, "damage")),
        vulnerability = sum(changes(fight, target, "vulnerability")),
    )
    credit(user, skill, target, blow.damage)
    hurt(target, blow.damage)
    log(now, describe(user, target, skill, blow))
    if blow.effect and skill.effect == "drain":
        restore(user, drained(attacker, skill, blow.damage))
    for m in fight.mobs:
        if m.body.name == target.name:
            notice_attack(fight, m, user, skill, blow)
    return blow.effect

def describe(user, target, skill, blow):
    where = "from behind" if behind(user, target) else "at %d m" % round(distance(user, target))
    text = "%s's %s on %s %s: %s" % (user.name, skill.name, target.name, where, blow.outcome)
    if blow.damage > 0:
        text += ", %d damage, %d morale left" % (round(blow.damage), math.ceil(target.morale))
    if blow.resisted and blow.outcome != "resist":
        text += "; the %s is resisted" % skill.effect
    return text

def land_heal(fight, user, target, skill):
    now = fight.now
    grade, healing = heal(stats(user, now), stats(target, now), skill, fight.rules)
    restore(target, healing)
    log(now, "%s's %s on %s: %s, %d healing, %d morale now" %
             (user.name, skill.name, target.name, grade, round(healing), math.ceil(target.morale)))
    for m in fight.mobs:
        notice_heal(fight, m, user, target, skill, grade, healing)

def land_effect(fight, user, target, skill):
    now, kind = fight.now, skill.effect
    if kind in CONTROLS:
        land_control(fight, user, target, skill)
    elif kind in CURES:
        cure(target.control, kind, now)
    elif kind == "interrupt":
        if interrupt(target.action, now):
            log(now, "%s's %s is interrupted" % (target.name, target.action.skill.name))
    elif kind == "slow":
        slow_down(target.legs, user.people, skill.amount, skill.seconds, now)
    elif kind == "haste" and not skill.stacks:
        hasten(target.legs, skill.amount, skill.seconds, now)
    elif kind in MODIFIERS:
        for m in fight.all_modifiers:
            if m.source == user.name and m.skill == skill.name:
                m.bearer = target.name
                start(m.effect, now, skill.seconds, skill.amount)
        log(now, "%s's %s modifiers are %s" % (target.name, kind, [size for size in changes(fight, target, kind) if size != 0]))
    elif kind == "force":
        for m in fight.mobs:
            if m.body.name == target.name:
                force(m.hate, user.name, skill.seconds, now)
    elif kind == "transfer":
        draw_threat(fight, user, skill)
    elif kind == "drop_threat":
        drop_threat(fight, user, skill)
    if kind == "slow" or kind == "haste":
        log(now, "%s runs at %d%%" % (target.name, round(100 * current_speed(fight, target))))

def land_control(fight, user, target, skill):
    now, kind = fight.now, skill.effect
    immune = any([m.body.name == target.name and not m.controllable for m in fight.mobs])
    met = describe_control(target.control, kind, now)
    seconds = 0.0 if immune else afflict(target.control, kind, skill.seconds, now, fight.diminishing)
    if seconds == 0:
        log(now, "%s shrugs off the %s%s" % (target.name, kind, met))
        return
    log(now, "%s suffers %s for %s s%s" % (target.name, kind, round(seconds * 100) / 100, met))

    action = target.action
    if action.lands_at < NEVER and (kind in HOLDS or inducing(action, now) and not can_use(target.control, action.skill, now)):
        log(now, "%s loses %s to the %s" % (target.name, action.skill.name, kind))
        cancel(action, now)

    for m in fight.mobs:
        if kind == "conjunction_stun" and m.body.name == target.name and m.open_to_manoeuvres:
            manoeuvre(fight, target)

def manoeuvre(fight, target):
    """What a fellowship does with the opening is assumed: each fellow adds damage that makes no threat."""
    fellows = sum([present(f, fight.now) for f in fight.fellows])
    if len(fight.fellows) > 1:
        damage = fellows * fight.rules.manoeuvre_damage
        if hasattr(fight, "manoeuvre_damage"):  # a user's own fight may keep no count
            fight.manoeuvre_damage += min(damage, target.morale)
        hurt(target, damage)
        fight.manoeuvres += 1
        log(fight.now, "a fellowship manoeuvre leaves %s %d morale" % (target.name, math.ceil(target.morale)))
