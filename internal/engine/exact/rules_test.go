package exact_test

import "testing"

func TestRareLoopKeepsItsDigits(t *testing.T) {
	answer := mustSolve(t, python(t, `
def trial(p):
    tries = 1
    while random.random() >= 1e-12:
        tries += 1
    return {"tries": tries}`), nil)
	wantMean(t, "tries", metric(t, answer.Metrics, "tries").Mean, 1e12)
}
