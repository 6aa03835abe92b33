# The claim on a castle, which a Baron moves with every wave of a siege. At 100 it changes hands.

load("combat.star", "reaches")

CLAIM_STEPS = table("claim_steps.csv")  # by attack power as a per cent of defence power
RIVAL_PENALTY = 0.3  # what every other siege loses when a castle changes hands

def claim_step(attack, defence):
    """The step of the highest threshold that the attack reaches."""
    step = 0
    for row in CLAIM_STEPS.values():
        if reaches(100 * attack, row.percent * defence):
            step = row.step
    return step

def moved_claim(claim, attack, defence, baron_research):
    """The claim after a wave. Research adds to gains, and never changes losses."""
    step = claim_step(attack, defence)
    if step > 0:
        step *= 1 + baron_research
    claim = clamp(claim + step, 0, 100)
    return 100 if reaches(claim, 100) else claim

def has_baron(stacks):
    return any([stack.count > 0 for stack in stacks if stack.name == "baron"])
