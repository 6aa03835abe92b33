# The loop that both timed scenarios share. Time jumps from event to event: a
# skill lands, a fighter is free to act, or a beat falls. On each beat everyone
# moves, regenerates and looks at their priority list.

load("@timing/clock.star", "NEVER", "later", "log", "next_actor", "next_event")
load("@timing/effects.star", "effect")
load("action.star", "begin", "cut_short", "duration_factor", "induction_factor")
load("fighter.star", "active", "changes", "health", "restore", "stats")
load("landing.star", "land")
load("mobs.star", "review")
load("movement.star", "move")
load("priorities.star", "choose")
load("skills.star", "MODIFIERS")

def new_fight(players, rules, time_limit, mobs = [], instance = False, diminishing = False):
    """With mobs, the players are one fellowship."""
    cast = players + [m.body for m in mobs]

    # One expiry for each buff or debuff that anybody knows, so two users' copies stack.
    modifiers = [
        state(source = f.name, skill = skill.name, kind = skill.effect, bearer = "", effect = effect())
        for f in cast
        for skill in f.skills.values()
        if skill.effect in MODIFIERS
    ]
    return state(
        now = 0.0, next_beat = float(rules.beat), time_limit = float(time_limit), rules = rules,
        cast = cast, fellows = players if mobs else [], mobs = mobs,
        instance = instance, diminishing = diminishing, manoeuvres = 0, manoeuvre_damage = 0.0,
        all_modifiers = modifiers,
        modifiers = {kind: [m for m in modifiers if m.kind == kind] for kind in MODIFIERS},
    )

def advance(fight):
    """Moves the clock to the next event, and returns the seconds that passed."""
    before, soonest = fight.now, min(fight.next_beat, fight.time_limit)
    for f in fight.cast:
        soonest = min(soonest, f.looks_at, f.action.lands_at)
    fight.now = max(before, soonest)
    return fight.now - before

def play_event(fight):
    """Plays what is due now. Of skills that land together one lands, and the rest stay due."""
    now = fight.now
    if fight.next_beat <= now:
        play_beat(fight)
    for f in fight.cast:
        if f.looks_at <= now and f.action.lands_at > now:
            look(fight, f)
    user = next_actor(fight.cast, lambda f: f.action.lands_at)
    if user.action.lands_at <= now:
        land(fight, user)

def play_beat(fight):
    now = fight.now
    fight.next_beat = later(now, fight.rules.beat)
    move(fight)
    for m in fight.mobs:
        if m.body.morale > 0:
            review(fight, m)
    for f in fight.cast:
        f.looks_at = now
        if f.morale > 0:
            regenerate(f, now, fight.rules)

def regenerate(f, now, rules):
    """A beat's worth of morale and power: by Fate in combat, and by a share of the whole out of it."""
    morale, power = stats(f, now).morale_per_minute, stats(f, now).power_per_minute
    can_rest = hasattr(f, "fought_at") and hasattr(rules, "rest_after")  # a user's own fighter or rules may lack them
    rests_from = later(f.fought_at, rules.rest_after) if can_rest else NEVER
    if now >= rests_from:
        morale, power = rules.resting_morale * f.armed.morale, rules.resting_power * f.armed.power
        if now < rests_from + rules.beat and health(f) < 1:
            log(now, "%s is out of combat, with %d morale" % (f.name, math.ceil(f.morale)))
    minutes = rules.beat / 60
    restore(f, morale * minutes)
    f.power = min(f.power + power * minutes, float(f.armed.power))

def look(fight, f):
    """Begins the best skill that f can use, and notes when to look again."""
    now, action = fight.now, f.action
    skill = choose(f, now) if active(f, now) else None
    if skill != None and action.lands_at < NEVER:
        log(now, "%s cuts %s short for %s" % (f.name, action.skill.name, skill.name))
        cut_short(action, now)  # f looks again once that skill has landed
        return
    if skill != None:
        if skill.induction > 0:
            log(now, "%s begins %s" % (f.name, skill.name))
        f.power -= skill.power
        f.ready_at[skill.name] = later(now, skill.cooldown)
        f.legs.mount = 0.0
        begin(action, skill, now,
              induction = induction_factor(changes(fight, f, "induction")),
              duration = duration_factor(changes(fight, f, "attack_duration"), fight.rules))
    f.looks_at = next_event(now, [action.animation_ends, action.attack_ends, f.control.held.until, f.control.fear.until])
