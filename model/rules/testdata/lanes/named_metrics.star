params = {"n": 257}
def trial(p):
    return {"m%d" % i: randint(0, 100) + i for i in range(p.n)}
