package check

import (
	"fmt"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// Subject returns what is checked: "p95 of rounds with a.weapon=katana".
func (c *Check) Subject() string {
	if c.Stat == "mean" {
		return c.Metric + c.Where.Clause()
	}
	return c.Stat + " of " + c.Metric + c.Where.Clause()
}

// Band returns what is expected: "45% to 55%", or "at most 30".
func (c *Check) Band() string {
	switch {
	case c.Max == nil:
		return "at least " + answer.Given(*c.Min, c.Rate)
	case c.Min == nil:
		return "at most " + answer.Given(*c.Max, c.Rate)
	}
	return answer.Given(*c.Min, c.Rate) + " to " + answer.Given(*c.Max, c.Rate)
}

// Count returns how many checks have that verdict.
func (g *Gate) Count(verdict answer.Verdict) (n int) {
	for _, check := range g.Checks {
		if check.Verdict == verdict {
			n++
		}
	}
	return n
}

func (g *Gate) findings() []string {
	const mostSentences = 6
	opening := map[answer.Verdict]string{answer.Pass: "passes", answer.Fail: "fails", answer.Undecided: "is undecided"}[g.Verdict]
	findings := []string{fmt.Sprintf("The gate %s: of %s, %s passed, %s failed and %s undecided.", opening,
		digits.Counted(len(g.Checks), "check"), digits.Count(g.Count(answer.Pass)), digits.Count(g.Count(answer.Fail)), digits.Count(g.Count(answer.Undecided)))}
	for _, verdict := range []answer.Verdict{answer.Fail, answer.Undecided} {
		for _, check := range g.Checks {
			if check.Verdict == verdict && len(findings) < mostSentences {
				findings = append(findings, check.Finding)
			}
		}
	}
	return findings
}
