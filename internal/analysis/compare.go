package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// A race plays builds in rounds of doubling length, and stops those that are clearly beaten.
type race struct {
	*ledger
	metric montecarlo.Metric
	better float64 // 1 if more is better, and otherwise -1
	// risk is that of one comparison. The best build can be dropped only by one of the
	// others at one of the looks, and by chance falling on one side: under 2.5% in all.
	risk float64
	seen [][]*distributions.Summary // by build, then by look
}

// Compare ranks builds by a metric, the greatest first unless minimize is set.
func Compare(ctx context.Context, sim Simulator, builds []Build, metric string, minimize bool) (*Answer, *montecarlo.Result, error) {
	if len(builds) < 2 {
		return nil, nil, errors.New("comparing takes at least two builds")
	}
	r := &race{ledger: sim.newLedger(), better: 1, seen: make([][]*distributions.Summary, len(builds))}
	if minimize {
		r.better = -1
	}
	for _, build := range builds {
		r.add(build.Values, 0)
		r.plan.Names = append(r.plan.Names, build.Name)
	}
	finalists, err := r.run(ctx, metric)
	if err != nil {
		return nil, nil, err
	}
	fresh, err := sim.confirm(ctx, builds[finalists[0]].Values)
	if err != nil {
		return nil, nil, err
	}
	ranking := &Ranking{Metric: metric, Rate: isRate(r.metric.Kind), Minimize: minimize, Builds: r.rank(finalists)}
	ranking.Confirmed = mean(fresh.Metric(metric), usualRisk)
	answer := &Answer{Question: AskCompare, Ranking: ranking, Trials: r.spent() + fresh.Trials}
	answer.Findings, answer.Warnings = ranking.findings(fresh.Trials, answer.Trials), r.warnings()
	return answer, r.result, nil
}

// run returns the builds that were never clearly beaten, the best first.
func (r *race) run(ctx context.Context, metric string) (running []int, err error) {
	at := looks(r.plan.Trials, 2)
	r.risk = usualRisk / float64((len(r.seen)-1)*len(at))
	for build := range r.seen {
		running = append(running, build)
	}
	for look, trials := range at {
		for _, build := range running {
			r.plan.CellTrials[build] = trials
		}
		if err := r.play(ctx); err != nil {
			return nil, err
		}
		if r.metric, err = findMetric(r.result, metric); err != nil {
			return nil, err
		}
		for _, build := range running {
			r.seen[build] = append(r.seen[build], r.summary(build, r.metric))
		}
		if running = r.survivors(running, look == len(at)-1); len(running) < 2 {
			break
		}
	}
	if len(running) == 0 || !r.measured(running[0]) {
		return nil, &NoDataError{fmt.Sprintf("no build gave enough values of %s to be ranked; raise --trials", metric)}
	}
	return running, nil
}

func (r *race) latest(build int) *distributions.Summary { return r.seen[build][len(r.seen[build])-1] }

func (r *race) measured(build int) bool {
	return !r.result.Cells[build].Abandoned && finite(r.latest(build).Estimate().Low)
}

// survivors sorts the running builds, and returns those that the leader has not clearly beaten.
func (r *race) survivors(running []int, last bool) []int {
	r.sort(running, func(build int) float64 { return r.latest(build).Mean() })
	ready := func(build int) bool { return last || ripe(r.latest(build), isRate(r.metric.Kind)) }
	leader := running[max(slices.IndexFunc(running, ready), 0)]
	return slices.DeleteFunc(running, func(build int) bool {
		if !r.measured(build) {
			return last || r.result.Cells[build].Abandoned
		}
		return ready(build) && r.beats(leader, build)
	})
}

// sort puts the best score first, and the builds that have none last.
func (r *race) sort(builds []int, score func(build int) float64) {
	scores := map[int]float64{}
	for _, build := range builds {
		if scores[build] = unknown().Value; r.measured(build) {
			scores[build] = r.better * score(build)
		}
	}
	slices.SortFunc(builds, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
}

// gap returns a less b on the trials that both played.
func (r *race) gap(a, b int, risk float64) Estimate {
	look := min(len(r.seen[a]), len(r.seen[b])) - 1
	return difference(r.seen[a][look], r.seen[b][look], risk)
}

func (r *race) beats(a, b int) bool {
	return r.measured(a) && float64(r.gap(a, b, r.risk).side(0)) == r.better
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
	r.sort(others, func(build int) float64 { return r.gap(build, best, usualRisk).Value })
	order := slices.Concat(finalists, others)
	rows := make([]RankedBuild, len(order))
	head := 0
	for i, build := range order {
		if i == len(finalists) || i > len(finalists) && (r.beats(order[head], build) || r.measured(order[head]) != r.measured(build)) {
			head = i
		}
		cell := r.result.Cells[build]
		rows[i] = RankedBuild{Name: r.plan.Names[build], Cell: build, Rank: head + 1, Mean: unknown(), Gap: unknown(), Trials: cell.Trials}
		if r.measured(build) {
			rows[i].Mean, rows[i].Gap = mean(r.latest(build), usualRisk), r.gap(build, best, usualRisk)
			rows[i].Dropped = i >= len(finalists) && cell.Trials < r.plan.Trials
		}
	}
	rows[0].Gap = exactly(0)
	return rows
}

func (r *race) warnings() []string {
	var empty []string
	for build, name := range r.plan.Names {
		if !r.measured(build) {
			empty = append(empty, name)
		}
	}
	warnings := partialWarning(r.result, r.metric.Name)
	if len(empty) > 0 {
		warnings = append(warnings, fmt.Sprintf("Ranked last for lack of values of %s: %s.", r.metric.Name, list(empty)))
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
			digits.Counted(best.Trials, "trial"), list(tied), extreme, r.Metric, best.Name, second.Name, amount(second.Gap, r.Rate))
	case finite(second.Gap.Value):
		verdict += fmt.Sprintf(": ahead of %s by %s", second.Name, amount(second.Gap, r.Rate))
	}
	findings := []string{verdict + ".",
		fmt.Sprintf("On %s, %s has %s %s.", digits.Counted(fresh, "fresh trial"), best.Name, r.Metric, r.Confirmed.Text(r.Rate))}
	if dropped > 0 {
		findings = append(findings, fmt.Sprintf("%s of %s fell clearly behind and stopped early; the comparison took %s.",
			digits.Count(dropped), digits.Counted(len(r.Builds), "build"), digits.Counted(spent, "trial")))
	}
	return findings
}
