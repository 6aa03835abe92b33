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
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// A race plays builds in rounds of doubling length, and stops those that are clearly beaten.
type race struct {
	*analysis.Experiment
	metric montecarlo.Metric
	better float64 // 1 if more is better, and otherwise -1
	// risk is that of one comparison. Any pair may be compared, in any round.
	risk float64
	seen [][]*distributions.Summary // by build, then by round
	// evidence is, by build, the cell that tells whether its trials finish.
	evidence []*montecarlo.Cell
	// inFull is set if every build plays all the trials, in one round.
	inFull bool
}

// Compare ranks builds by a metric, the greatest first unless minimize is set.
func Compare(ctx context.Context, sim analysis.Simulator, builds []study.Build, metric string, minimize bool) (*answer.Answer, *montecarlo.Result, error) {
	r := newRace(sim, builds, minimize)
	ans, err := r.answer(ctx, builds, metric)
	return ans, r.Result, err
}

func newRace(sim analysis.Simulator, builds []study.Build, minimize bool) *race {
	r := &race{Experiment: sim.NewExperiment(), better: 1, seen: make([][]*distributions.Summary, len(builds))}
	if minimize {
		r.better = -1
	}
	for _, build := range builds {
		r.Add(build.Values, 0)
		r.Plan.Names = append(r.Plan.Names, build.Name)
	}
	return r
}

func (r *race) answer(ctx context.Context, builds []study.Build, metric string) (*answer.Answer, error) {
	if len(builds) < 2 {
		return nil, errors.New("comparing takes at least two builds")
	}
	finalists, err := r.run(ctx, metric)
	if err != nil {
		return nil, err
	}
	fresh, err := r.Confirm(ctx, builds[finalists[0]].Values)
	if err != nil {
		return nil, err
	}
	if fresh.Unfinished > 0 && r.evidence[finalists[0]].Unfinished == 0 {
		r.evidence[finalists[0]] = fresh
	}
	ranking := &Ranking{Metric: metric, Rate: analysis.IsRate(r.metric.Kind), Minimize: r.better < 0}
	ranking.Confirmed = analysis.Mean(fresh.Metric(metric), analysis.UsualRisk)
	finalists, doubt, err := r.review(ctx, finalists)
	if err != nil {
		return nil, err
	}
	ranking.Builds, err = r.rank(ctx, finalists)
	if err != nil {
		return nil, err
	}
	makeups := analysis.Makeups(builds)
	for i, build := range ranking.Builds {
		ranking.Builds[i].Makeup = makeups[build.Cell]
	}
	ans := &answer.Answer{Question: Name, Detail: ranking, Trials: r.Spent() + fresh.Trials, Undecided: doubt != "", Warnings: r.warnings()}
	ans.Findings = slices.Concat([]string{r.verdict(ranking, doubt)}, ranking.makeupFindings(ans.Undecided), ranking.asides(fresh))
	return ans, nil
}

// run returns the builds that played to the end, the best first.
func (r *race) run(ctx context.Context, metric string) (running []int, err error) {
	at := analysis.RoundSizes(r.Plan.Trials, 2)
	if r.inFull {
		at = at[len(at)-1:]
	}
	r.risk = analysis.RankingRisk / float64(len(r.seen)*(len(r.seen)-1)/2*len(at))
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
		r.evidence = slices.Clone(r.Result.Cells)
		running, err = r.survivors(ctx, running, round == len(at)-1)
		if err != nil {
			return nil, err
		}
		if len(running) < 2 {
			break
		}
	}
	if len(running) == 0 || !r.measured(running[0]) {
		if r.Plan.Exact {
			return nil, analysis.NeedValues(r.Result, 0, metric)
		}
		return nil, &analysis.NoDataError{Cause: fmt.Sprintf("no build gave enough values of %s to be ranked; raise --trials", metric)}
	}
	return running, nil
}

func (r *race) latest(build int) *distributions.Summary { return r.seen[build][len(r.seen[build])-1] }

func (r *race) measured(build int) bool {
	return !r.Result.Cells[build].Abandoned && analysis.HasMean(r.latest(build))
}

// survivors sorts the running builds, and returns those that more trials could yet put first.
func (r *race) survivors(ctx context.Context, running []int, last bool) ([]int, error) {
	r.sort(running, func(build int) float64 { return r.latest(build).Mean() })
	ready := func(build int) bool {
		return last || analysis.CanJudgeEarly(r.latest(build), analysis.IsRate(r.metric.Kind))
	}
	leader := running[max(slices.IndexFunc(running, ready), 0)]
	var left []int
	for _, build := range running {
		stops := false
		switch {
		case !r.measured(build):
			stops = last || r.Result.Cells[build].Abandoned
		case ready(build):
			var err error
			stops, err = r.stops(ctx, leader, build, last)
			if err != nil {
				return nil, err
			}
		}
		if !stops {
			left = append(left, build)
		}
	}
	return left, nil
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
	slices.SortFunc(builds, func(a, b int) int {
		if r.Plan.Exact && r.measured(a) && r.measured(b) && r.gap(a, b).IsTie() {
			return a - b // and not as their rounding has it
		}
		return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b)
	})
}

// rank lists every build. One shares the rank above it unless the head of that group clearly beats it.
func (r *race) rank(ctx context.Context, finalists []int) ([]RankedBuild, error) {
	best := finalists[0]
	var others []int
	for build := range r.seen {
		if !slices.Contains(finalists, build) {
			others = append(others, build)
		}
	}
	r.sort(others, func(build int) float64 { return r.gap(build, best).Value })
	order := slices.Concat(finalists, others)
	rows := make([]RankedBuild, len(order))
	head := 0
	for i, build := range order {
		if i >= len(finalists) {
			beaten, err := r.beats(ctx, order[head], build)
			if err != nil {
				return nil, err
			}
			if i == len(finalists) || beaten || r.measured(order[head]) != r.measured(build) {
				head = i
			}
		}
		cell := r.Result.Cells[build]
		rows[i] = RankedBuild{Name: r.Plan.Names[build], Cell: build, Rank: head + 1, Mean: answer.Unknown(), Gap: answer.Unknown(), Trials: cell.Trials,
			FinishedAlone: cell.Unfinished > 0}
		if r.measured(build) {
			rows[i].Mean = analysis.Mean(r.latest(build), analysis.UsualRisk)
			rows[i].Gap = r.gap(build, best)
			rows[i].Dropped = i >= len(finalists) && cell.Trials < r.Plan.Trials
		}
	}
	rows[0].Gap = answer.Exactly(0)
	return rows, nil
}
