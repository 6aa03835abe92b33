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
	findings := []string{g.opening()}
	for _, verdict := range []answer.Verdict{answer.Fail, answer.Undecided} {
		for _, check := range g.Checks {
			if check.Verdict == verdict && len(findings) < mostSentences {
				findings = append(findings, check.Finding)
			}
		}
	}
	return findings
}

// opening gives the verdict, and the counts that are not zero.
func (g *Gate) opening() string {
	checks, undecided := digits.Counted(len(g.Checks), "check"), g.Count(answer.Undecided)
	switch {
	case g.Verdict == answer.Undecided:
		return fmt.Sprintf("The gate is undecided on %s of %s, and none fails.", digits.Count(undecided), checks)
	case g.Verdict == answer.Fail && undecided > 0:
		return fmt.Sprintf("The gate fails on %s of %s, and is undecided on %s more.", digits.Count(g.Count(answer.Fail)), checks, digits.Count(undecided))
	case g.Verdict == answer.Fail:
		return fmt.Sprintf("The gate fails on %s of %s.", digits.Count(g.Count(answer.Fail)), checks)
	case len(g.Checks) == 1:
		return "The gate passes its one check."
	}
	return fmt.Sprintf("The gate passes all %s.", checks)
}
