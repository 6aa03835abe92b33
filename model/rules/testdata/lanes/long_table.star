# A weighted pick from 5,000 rows, with the weights gathered in the trial.
ROWS = {"item%d" % i: {"weight": i % 17, "value": i * 3 % 101} for i in range(5000)}
def trial(p):
    name = choice(list(ROWS), weights = [row["weight"] for row in ROWS.values()])
    return {"value": ROWS[name]["value"]}
