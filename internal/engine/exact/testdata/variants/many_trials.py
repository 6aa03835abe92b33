from swingset import binomial


def trial(p):
    return {"successes": binomial(10**9, 0.3)}
