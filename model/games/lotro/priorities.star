# Priority lists: a fighter uses the first skill on its list that it can use and
# whose condition holds. In priorities.csv a step is named by its list and a
# number ("hunter 3"), and steps are tried in the order of their rows.

load("@common/figures.star", "figure", "one_of")
load("action.star", "inducing", "may_begin")
load("control.star", "can_land", "can_use", "curable", "hold")
load("fighter.star", "behind", "distance", "health", "most_hurt", "present", "targeted")
load("skills.star", "SKILLS")

# The words of the `when` column, without and with a figure in `value`.
CONDITIONS = {
    "always": lambda me, step, now: True,
    "behind": lambda me, step, now: behind(me, me.foe),
    "targeted": lambda me, step, now: targeted(me),
    "not_targeted": lambda me, step, now: not targeted(me),
    # Nobody reacts to an induction in the instant that it begins.
    "foe_inducing": lambda me, step, now: inducing(me.foe.action, now) and me.foe.action.began < now,
    "it_would_land": lambda me, step, now: hold(me.foe.control, now) == "none" and
                                           can_land(me.foe.control, step.skill.effect, now),
    "it_would_cure": lambda me, step, now: curable(me.control, step.skill.effect, now),
}
MEASURES = {
    "after": lambda me, step, now: now >= step.value,
    "morale_below": lambda me, step, now: health(me) < step.value,
    "power_above": lambda me, step, now: me.power > step.value * me.armed.power,
    "ally_below": lambda me, step, now: health(most_hurt(me, step.skill.range, now)) < step.value,
    "hold_ends_within": lambda me, step, now: hold(me.foe.control, now) != "none" and
                                              me.foe.control.held.until <= now + step.value and
                                              can_land(me.foe.control, step.skill.effect, now),
    "foe_within": lambda me, step, now: distance(me, me.foe) <= step.value,
    "foe_beyond": lambda me, step, now: distance(me, me.foe) > step.value,
}

def read_priorities(rows, skills):
    """Groups a table's steps into lists, by name."""
    lists, tests = {}, CONDITIONS | MEASURES
    for name, row in rows.items():
        where = "priority step %r has the unknown " % name
        when = one_of(row.when or "always", tests, where + "condition")
        if when in MEASURES and row.value == None:
            fail("priority step %r needs a value for %s" % (name, when))
        lists.setdefault(str(name).rsplit(" ", 1)[0], []).append(state(
            skill = skills[one_of(row.skill, skills, where + "skill")],
            holds = tests[when],
            value = figure(row, "value", "priority step %r" % name),
            only_in = one_of(row.only_in or "any", ["any", "duel", "fellowship"], where + "kind of fight"),
        ))
    return lists

PRIORITIES = read_priorities(table("priorities.csv"), SKILLS)

def usable(me, skill, now):
    return (me.ready_at[skill.name] <= now and
            me.power >= skill.power and
            may_begin(me.action, skill.pace, now) and
            can_use(me.control, skill, now) and
            (skill.aim != "foe" or present(me.foe, now) and distance(me, me.foe) <= skill.range))

def choose(me, now):
    """The skill to begin now, or None."""
    for step in me.priorities:
        if usable(me, step.skill, now) and step.holds(me, step, now):
            return step.skill
    return None
