# The phases of a skill: an induction, then an animation and an attack duration
# that run together. An action is the record of the skill that a fighter last began.

load("@timing/clock.star", "LONG_AGO", "NEVER", "later")
load("strike.star", "stacked")

def idle():
    return state(skill = None, began = LONG_AGO, induction_ends = LONG_AGO,
                 animation_ends = LONG_AGO, attack_ends = LONG_AGO, lands_at = NEVER)

def induction_factor(changes):
    return max(0, 1 + sum(changes))

def duration_factor(changes, rules):
    return stacked(changes) if rules.attack_duration_stacking == "mixed" else max(0, 1 + sum(changes))

def inducing(action, now):
    return action.induction_ends > now

def may_begin(action, pace, now):
    """Whether the last skill leaves room for a normal, fast or immediate one."""
    if pace == "immediate":
        return not inducing(action, now)
    if pace == "fast":
        return action.animation_ends <= now
    return action.animation_ends <= now and action.attack_ends <= now

def begin(action, skill, now, induction = 1, duration = 1):
    """Each of the two factors stretches its own phase and no other."""
    action.skill, action.began = skill, now
    action.induction_ends = later(now, skill.induction * induction)
    action.animation_ends = later(action.induction_ends, skill.animation)
    action.attack_ends = later(action.induction_ends, skill.duration * duration)
    action.lands_at = action.animation_ends if skill.lands_late else action.induction_ends

def cut_short(action, now):
    """An immediate skill ends the animation, and the skill that it cuts short still lands."""
    action.animation_ends, action.lands_at = now, now

def cancel(action, now):
    """A stun loses the skill that has yet to land, whatever its phase."""
    if action.lands_at < NEVER:
        action.induction_ends, action.animation_ends, action.attack_ends = now, now, now
        action.lands_at = NEVER

def interrupt(action, now):
    """An interrupt loses a skill only in its induction. Returns whether it did."""
    if not inducing(action, now):
        return False
    cancel(action, now)
    return True
