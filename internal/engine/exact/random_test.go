package exact_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

var (
	programs  = flag.Int("programs", 150, "how many random programs to solve and sample")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first of them")
)

const (
	trials = 4000
	// surprise is the most that a count may be: −log of Chernoff's bound on its probability. Chance passes it once in 10^11 checks.
	surprise = 26
)

func TestRandomPrograms(t *testing.T) {
	var solved, passed, nearZero, nearOne, open, endless int
	lacksKind := func() bool { return solved >= 150 && (nearZero == 0 || nearOne == 0 || open == 0) }
	// Which programs are passed over depends on the load, so it goes on a while for a kind that it has not met.
	for seed := *firstSeed; (solved < *programs || lacksKind() && solved < 1500) && !t.Failed(); seed++ {
		text := randomProgram(seed)
		m := python(t, text)
		// Slow ones are passed over to save time, which decides nothing about those that are checked.
		ctx, cancel := context.WithTimeout(t.Context(), 150*time.Millisecond)
		answer, err := m.Solve(ctx, odds.Question{Values: model.Values{}, By: []string{"yes"}})
		cancel()
		if refusal, ok := errors.AsType[*odds.Refusal](err); ok && refusal.TooLarge || errors.Is(err, context.DeadlineExceeded) {
			passed++
			continue
		}
		var out model.Outcomes
		if err == nil {
			err = m.NewPlayer().Play(t.Context(), model.Batch{Values: model.Values{}, Seed: seed, Count: trials, MaxSteps: 5000, SkipUnfinishedAt: true}, &out)
		}
		if err == nil {
			err = compare(answer, &out)
		}
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text[len(preamble):])
		}
		solved++
		for _, group := range answer.Groups {
			nearZero += count(group.Value == 1 && group.Probability < 1e-9)
			nearOne += count(group.Value == 0 && group.Probability < 1e-9)
		}
		open, endless = open+count(answer.Unexplored > 0), endless+count(answer.Endless > 0)
	}
	t.Logf("%d solved, and %d passed over; %d have a rate within 1e-9 of 0, %d of 1; %d leave trials unexplored, and %d may never end",
		solved, passed, nearZero, nearOne, open, endless)
	if lacksKind() {
		t.Error("the programs lack a kind that they should have")
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// checkCount compares how often something happened in n trials with its probability.
func checkCount(what string, seen, n int, p float64) error {
	share, p := float64(seen)/float64(n), min(max(p, 0), 1)
	divergence := 0.0
	if seen > 0 {
		divergence += share * math.Log(share/p)
	}
	if seen < n {
		divergence += (1 - share) * math.Log((1-share)/(1-p))
	}
	if n > 0 && !(float64(n)*divergence <= surprise) {
		return fmt.Errorf("%s: seen in %d of %d trials, but its probability is %v", what, seen, n, p)
	}
	return nil
}

func compare(answer *odds.Answer, out *model.Outcomes) error {
	column := func(name string) *model.Column {
		if i := slices.IndexFunc(out.Columns, func(c *model.Column) bool { return c.Name == name }); i >= 0 {
			return out.Columns[i]
		}
		return &model.Column{Name: name, Values: slices.Repeat([]float64{math.NaN()}, trials)}
	}
	whole, err := answer.Endless+answer.Unexplored, checkCount("not ending", len(out.Unfinished), trials, answer.Endless)
	check := func(metrics []odds.Metric, isIn func(trial int) bool, except string) {
		for _, c := range out.Columns {
			isSolved := slices.ContainsFunc(metrics, func(m odds.Metric) bool { return m.Name == c.Name })
			for trial, x := range c.Values {
				if !isSolved && c.Name != except && isIn(trial) && !math.IsNaN(x) {
					err = fmt.Errorf("%s is sampled, but not solved", c.Name)
				}
			}
		}
		for _, m := range metrics {
			c, n := column(m.Name), 0
			var values, denominators []float64
			for trial, x := range c.Values {
				if m.Part.Key != "" && math.IsNaN(x) && !math.IsNaN(column(m.Part.Of).Values[trial]) {
					x = 0
				}
				n += count(isIn(trial))
				if isIn(trial) && !math.IsNaN(x) {
					values = append(values, x)
					if c.Kind == model.Ratio {
						denominators = append(denominators, c.Denominators[trial])
					}
				}
			}
			err = errors.Join(err, checkCount(m.Name+" having a value", len(values), n, m.Present), compareMetric(&m, values, denominators, c.Labels))
		}
	}
	check(answer.Metrics, func(int) bool { return true }, "")
	for _, group := range answer.Groups {
		whole += group.Probability
		yes := column("yes").Values
		check(group.Metrics, func(trial int) bool { return yes[trial] == group.Value }, "yes")
	}
	if math.Abs(whole-1) > 1e-11 {
		err = errors.Join(err, fmt.Errorf("the probabilities add up to %v", whole))
	}
	return err
}

func compareMetric(m *odds.Metric, values, denominators []float64, labels []string) (err error) {
	n, whole := len(values), m.Tail
	times := func(test func(float64) bool) (seen int) {
		for _, x := range values {
			seen += count(test(x))
		}
		return seen
	}
	for _, label := range m.Labels {
		whole += label.Share.Value
		err = errors.Join(err, checkCount(label.Text, times(func(x float64) bool { return labels[int(x)] == label.Text }), n, label.Share.Value))
	}
	below, mean := 0.0, 0.0
	slices.Sort(values[:len(values)*count(denominators == nil)])
	for _, p := range m.Points {
		whole, below, mean = whole+p.Probability, below+p.Probability, mean+p.Probability*p.Value
		first, _ := slices.BinarySearch(values, p.Value)
		after, _ := slices.BinarySearch(values, math.Nextafter(p.Value, math.Inf(1)))
		if m.Tail < 1e-9 {
			err = errors.Join(err, checkCount(fmt.Sprint(m.Name, " = ", p.Value), after-first, n, p.Probability+m.Tail))
			err = errors.Join(err, checkCount(fmt.Sprint(m.Name, " ≤ ", p.Value), after, n, min(below, 1-1e-15)))
		}
		if err != nil {
			return err
		}
	}
	isListed := func(x float64) bool {
		return slices.ContainsFunc(m.Points, func(p odds.Point) bool { return p.Value == x })
	}
	switch {
	case math.Abs(whole-1) > 1e-10:
		return fmt.Errorf("the probabilities of %s add up to %v", m.Name, whole)
	case m.Kind == model.Label, math.IsNaN(m.Mean.Value) && math.IsInf(m.Mean.High-m.Mean.Low, 1):
		return err
	case !(m.Mean.Low <= m.Mean.Value && m.Mean.Value <= m.Mean.High):
		return fmt.Errorf("%s is outside its bounds: %v", m.Name, m.Mean)
	case m.Tail < 1e-12 && math.Abs(mean-m.Mean.Value) > 1e-7*(1+math.Abs(mean)):
		return fmt.Errorf("%s has the mean %v, and its values give %v", m.Name, m.Mean.Value, mean)
	case m.Tail < 1e-9 && slices.ContainsFunc(slices.Compact(slices.Clone(values)), func(x float64) bool { return !isListed(x) }):
		return fmt.Errorf("%s has a value that is not listed", m.Name)
	case n > 0 && (values[0] < m.Min || values[n-1] > m.Max):
		return fmt.Errorf("%s is sampled outside %v to %v", m.Name, m.Min, m.Max)
	}
	return compareMean(m, values, denominators)
}

// compareMean allows seven standard errors, and the pull of a few values as far out as any that was seen or is typical.
func compareMean(m *odds.Metric, values, denominators []float64) error {
	var sum, squares, farthest float64
	for i, x := range values {
		residual := x - m.Mean.Value
		if denominators != nil {
			residual = x - m.Mean.Value*denominators[i]
		}
		sum, squares, farthest = sum+residual, squares+residual*residual, max(farthest, math.Abs(residual))
	}
	if m.Variance > 0 {
		squares = max(squares, m.Variance*float64(len(values)))
	}
	if len(values) > 200 && math.Abs(sum) > 7*math.Sqrt(squares)+10*max(farthest, 10) {
		return fmt.Errorf("%s has the mean %v, and sampling is off by %v", m.Name, m.Mean.Value, sum/float64(len(values)))
	}
	return nil
}
