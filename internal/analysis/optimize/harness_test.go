package optimize

import (
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
)

// problem takes the arguments of --vary.
func problem(metric string, vary ...string) Problem {
	p := Problem{Metric: metric}
	for _, arg := range vary {
		v, err := study.ParseVariation(arg)
		if err != nil {
			panic(err)
		}
		p.Vary = append(p.Vary, v)
	}
	return p
}

func (p Problem) requiring(rules ...string) Problem {
	p.Require, _ = parseRequire(nil, rules)
	return p
}

func mustOptimize(t *testing.T, sim analysis.Simulator, p Problem) (*answer.Answer, *Optimum) {
	t.Helper()
	ans, _, err := Optimize(t.Context(), sim, p, func(warning string) { t.Error("it warns:", warning) })
	if err != nil {
		t.Fatal(err)
	}
	return ans, ans.Detail.(*Optimum)
}
