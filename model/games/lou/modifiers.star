# What the hour and the players' scores do to a battle.

MORALE = [(4, 0), (10, 1), (20, 2), (40, 3)]  # (attacker's score over defender's, bonus)

def night_penalty(hour):
    """40% from 00:00 to 08:00, with straight ramps from 22:00 and to 10:00."""
    hours_from_dusk = (hour - 22) % 24
    return 0.4 * clamp(min(hours_from_dusk, 12 - hours_from_dusk) / 2, 0, 1)

def morale_bonus(attacker_score, defender_score):
    """Straight lines between the points of MORALE, and flat outside them."""
    times = attacker_score / defender_score
    bonus = 0
    for (low, low_bonus), (high, high_bonus) in zip(MORALE, MORALE[1:]):
        bonus += (high_bonus - low_bonus) * clamp((times - low) / (high - low), 0, 1)
    return bonus
