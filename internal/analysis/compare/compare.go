package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// A race plays builds in rounds of doubling length, and stops those that are clearly beaten.
type race struct {
	*analysis.Experiment
	metric montecarlo.Metric
	better float64 // 1 if more is better, and otherwise -1
	// risk is that of one comparison. The best build can be dropped only by one of the
	// others at one of the rounds, and by chance falling on one side: under 2.5% in all.
	risk float64
	seen [][]*distributions.Summary // by build, then by round
}

// Compare ranks builds by a metric, the greatest first unless minimize is set.
func Compare(ctx context.Context, sim analysis.Simulator, builds []study.Build, metric string, minimize bool) (*answer.Answer, *montecarlo.Result, error) {
	if len(builds) < 2 {
		return nil, nil, errors.New("comparing takes at least two builds")
	}
	r := &race{Experiment: sim.NewExperiment(), better: 1, seen: make([][]*distributions.Summary, len(builds))}
	if minimize {
		r.better = -1
	}
	for _, build := range builds {
		r.Add(build.Values, 0)
		r.Plan.Names = append(r.Plan.Names, build.Name)
	}
	finalists, err := r.run(ctx, metric)
	if err != nil {
		return nil, nil, err
	}
	fresh, err := sim.Confirm(ctx, builds[finalists[0]].Values)
	if err != nil {
		return nil, nil, err
	}
	ranking := &Ranking{Metric: metric, Rate: analysis.IsRate(r.metric.Kind), Minimize: minimize, Builds: r.rank(finalists)}
	ranking.Confirmed = analysis.Mean(fresh.Metric(metric), analysis.UsualRisk)
	ans := &answer.Answer{Question: Name, Detail: ranking, Trials: r.Spent() + fresh.Trials}
	ans.Findings, ans.Warnings = ranking.findings(fresh.Trials, ans.Trials), r.warnings()
	return ans, r.Result, nil
}

// run returns the builds that were never clearly beaten, the best first.
func (r *race) run(ctx context.Context, metric string) (running []int, err error) {
	at := analysis.RoundSizes(r.Plan.Trials, 2)
	r.risk = analysis.UsualRisk / float64((len(r.seen)-1)*len(at))
	for build := range r.seen {
		running = append(running, build)
	}
	for round, trials := range at {
		for _, build := range running {
			r.Plan.CellTrials[build] = trials
		}
		if err := r.Play(ctx); err != nil {
			return nil, err
		}
		r.metric, err = analysis.FindMetric(r.Result, metric)
		if err != nil {
			return nil, err
		}
		for _, build := range running {
			r.seen[build] = append(r.seen[build], r.Summary(build, r.metric))
		}
		running = r.survivors(running, round == len(at)-1)
		if len(running) < 2 {
			break
		}
	}
	if len(running) == 0 || !r.measured(running[0]) {
		return nil, &analysis.NoDataError{Cause: fmt.Sprintf("no build gave enough values of %s to be ranked; raise --trials", metric)}
	}
	return running, nil
}

func (r *race) latest(build int) *distributions.Summary { return r.seen[build][len(r.seen[build])-1] }

func (r *race) measured(build int) bool {
	return !r.Result.Cells[build].Abandoned && answer.Finite(r.latest(build).Estimate().Low)
}

// survivors sorts the running builds, and returns those that the leader has not clearly beaten.
func (r *race) survivors(running []int, last bool) []int {
	r.sort(running, func(build int) float64 { return r.latest(build).Mean() })
	ready := func(build int) bool {
		return last || analysis.CanJudgeEarly(r.latest(build), analysis.IsRate(r.metric.Kind))
	}
	leader := running[max(slices.IndexFunc(running, ready), 0)]
	return slices.DeleteFunc(running, func(build int) bool {
		if !r.measured(build) {
			return last || r.Result.Cells[build].Abandoned
		}
		return ready(build) && r.beats(leader, build)
	})
}

// sort puts the best score first, and the builds that have none last.
func (r *race) sort(builds []int, score func(build int) float64) {
	scores := map[int]float64{}
	for _, build := range builds {
		scores[build] = answer.Unknown().Value
		if r.measured(build) {
			scores[build] = r.better * score(build)
		}
	}
	slices.SortFunc(builds, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
}

// gap returns a less b on the trials that both played.
func (r *race) gap(a, b int, risk float64) answer.Estimate {
	round := min(len(r.seen[a]), len(r.seen[b])) - 1
	return analysis.Difference(r.seen[a][round], r.seen[b][round], risk)
}

func (r *race) beats(a, b int) bool {
	return r.measured(a) && float64(r.gap(a, b, r.risk).Side(0)) == r.better
}

// rank lists every build. One shares the rank above it unless the head of that group clearly beats it.
func (r *race) rank(finalists []int) []RankedBuild {
	best := finalists[0]
	var others []int
	for build := range r.seen {
		if !slices.Contains(finalists, build) {
			others = append(others, build)
		}
	}
	r.sort(others, func(build int) float64 { return r.gap(build, best, analysis.UsualRisk).Value })
	order := slices.Concat(finalists, others)
	rows := make([]RankedBuild, len(order))
	head := 0
	for i, build := range order {
		if i == len(finalists) || i > len(finalists) && (r.beats(order[head], build) || r.measured(order[head]) != r.measured(build)) {
			head = i
		}
		cell := r.Result.Cells[build]
		rows[i] = RankedBuild{Name: r.Plan.Names[build], Cell: build, Rank: head + 1, Mean: answer.Unknown(), Gap: answer.Unknown(), Trials: cell.Trials}
		if r.measured(build) {
			rows[i].Mean = analysis.Mean(r.latest(build), analysis.UsualRisk)
			rows[i].Gap = r.gap(build, best, analysis.UsualRisk)
			rows[i].Dropped = i >= len(finalists) && cell.Trials < r.Plan.Trials
		}
	}
	rows[0].Gap = answer.Exactly(0)
	return rows
}

func (r *race) warnings() []string {
	var empty []string
	for build, name := range r.Plan.Names {
		if !r.measured(build) {
			empty = append(empty, name)
		}
	}
	warnings := analysis.PartialWarning(r.Result, r.metric.Name)
	if len(empty) > 0 {
		warnings = append(warnings, fmt.Sprintf("Ranked last for lack of values of %s: %s.", r.metric.Name, answer.List(empty)))
	}
	return warnings
}

func (r *Ranking) findings(fresh, spent int64) []string {
	var tied []string
	dropped := 0
	for _, build := range r.Builds {
		if build.Rank == 1 {
			tied = append(tied, build.Name)
		}
		if build.Dropped {
			dropped++
		}
	}
	best, second, extreme := r.Builds[0], r.Builds[1], "highest"
	if r.Minimize {
		extreme = "lowest"
	}
	verdict := fmt.Sprintf("%s is best, with the %s %s", best.Name, extreme, r.Metric)
	switch {
	case len(tied) > 1:
		verdict = fmt.Sprintf("Too close to call after %s each: %s tie for the %s %s; %s leads %s by %s",
			digits.Counted(best.Trials, "trial"), answer.List(tied), extreme, r.Metric, best.Name, second.Name, answer.Amount(second.Gap, r.Rate))
	case answer.Finite(second.Gap.Value):
		verdict += fmt.Sprintf(": ahead of %s by %s", second.Name, answer.Amount(second.Gap, r.Rate))
	}
	findings := []string{verdict + ".",
		fmt.Sprintf("On %s, %s has %s %s.", digits.Counted(fresh, "fresh trial"), best.Name, r.Metric, r.Confirmed.Text(r.Rate))}
	if dropped > 0 {
		findings = append(findings, fmt.Sprintf("%s of %s fell clearly behind and stopped early; the comparison took %s.",
			digits.Count(dropped), digits.Counted(len(r.Builds), "build"), digits.Counted(spent, "trial")))
	}
	return findings
}
