# The arithmetic on which processors tend to differ: products that feed a sum,
# and the functions that each platform's library rounds in its own way.
params = {"scale": 1.37}

def trial(p):
    x, y = uniform(0.1, 9.9), normal(3.3, 1.7)
    return {
        "fused": x * y + p.scale * x - y * 0.1,
        "exp": math.exp(y / 3),
        "log": math.log(x),
        "pow": math.pow(x, p.scale),
        "sqrt": math.sqrt(x),
        "remainder": (y * 7.7) % x,
        "binomial": binomial(1000, x / 10),
        "ratio": ratio(x * y, x + 0.3),
    }
