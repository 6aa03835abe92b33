package compare

import (
	"context"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
)

// lastShared returns the last round that both builds played.
func (r *race) lastShared(a, b int) int { return min(len(r.seen[a]), len(r.seen[b])) - 1 }

// gap returns a less b on the trials that both played.
func (r *race) gap(a, b int) answer.Estimate {
	round := r.lastShared(a, b)
	return analysis.Difference(r.seen[a][round], r.seen[b][round], r.risk)
}

// bias returns what the unfinished trials of both could do to their gap.
func (r *race) bias(a, b int) caveat.Bias {
	rate := analysis.IsRate(r.metric.Kind)
	return caveat.BiasOf(r.evidence[a], r.metric.Name, rate).Minus(caveat.BiasOf(r.evidence[b], r.metric.Name, rate))
}

// favours reports whether a gap is clearly to the good.
func (r *race) favours(gap answer.Estimate) bool { return float64(gap.Side(0)) == r.better }

// findRare returns a barely seen outcome of either build that could close their gap, or nil.
func (r *race) findRare(ctx context.Context, a, b int) (*caveat.Rare, error) {
	trials := min(r.Result.Cells[a].Trials, r.Result.Cells[b].Trials)
	for _, build := range []int{b, a} {
		rare, err := caveat.FindRareIn(ctx, r.Sim.Model, r.Result, build, trials, r.metric.Name, caveat.Leeway(r.gap(a, b), 0))
		if rare != nil || err != nil {
			return rare, err
		}
	}
	return nil, nil
}

// beats reports whether a is better than b, whatever unfinished trials and rare rolls would add.
func (r *race) beats(ctx context.Context, a, b int) (bool, error) {
	if !r.measured(a) || !r.favours(r.bias(a, b).Widen(r.gap(a, b))) {
		return false, nil
	}
	rare, err := r.findRare(ctx, a, b)
	return rare == nil, err
}

// stops reports whether a build need play no more: the leader has beaten it, or
// only unfinished trials stand in the way of that, which more trials would not mend.
func (r *race) stops(ctx context.Context, leader, build int, last bool) (bool, error) {
	gap := r.gap(leader, build)
	switch {
	case !r.measured(leader) || !r.favours(gap):
		return false, nil
	case r.bias(leader, build).Spans(gap.Value, 0):
		return true, nil
	case !last && caveat.Shaky(gap, 0, r.metric.Kind, r.latest(leader), r.latest(build)):
		return false, nil
	}
	return r.beats(ctx, leader, build)
}

// review returns the builds that may be best: the finalists, and those that unfinished trials could put first.
// If more than chance stands between them, it also returns the reason, to follow "but".
func (r *race) review(ctx context.Context, finalists []int) (contenders []int, doubt string, err error) {
	best := finalists[0]
	var revived []int
	for build := range r.seen {
		if build == best || !r.measured(build) || !r.bias(best, build).Overturns(r.gap(best, build), 0) {
			continue
		}
		if doubt == "" {
			doubt = r.unfinishedReason(best, build)
		}
		if !slices.Contains(finalists, build) {
			revived = append(revived, build)
		}
	}
	r.sort(revived, func(build int) float64 { return r.gap(build, best).Value })
	contenders = finalists
	for _, build := range revived {
		beaten, err := r.beatenByAny(ctx, contenders, build)
		if err != nil {
			return nil, "", err
		}
		if !beaten {
			contenders = append(contenders, build)
		}
	}
	for i := 1; i < len(finalists) && doubt == ""; i++ {
		rare, err := r.findRare(ctx, best, finalists[i])
		if err != nil {
			return nil, "", err
		}
		if rare != nil {
			doubt = rare.Reason()
		}
		if r.gap(best, finalists[i]).IsOpen(0, false) {
			doubt = caveat.WideBounds
		}
	}
	for build, cell := range r.evidence {
		if cell.Abandoned && doubt == "" {
			doubt = caveat.UnfinishedReason(cell, r.Plan.Names[build])
		}
	}
	return contenders, doubt, nil
}

func (r *race) beatenByAny(ctx context.Context, rivals []int, build int) (bool, error) {
	for _, rival := range rivals {
		beaten, err := r.beats(ctx, rival, build)
		if beaten || err != nil {
			return beaten, err
		}
	}
	return false, nil
}

// unfinishedReason tells of the one of two builds that has more unfinished trials.
func (r *race) unfinishedReason(a, b int) string {
	if r.evidence[b].Unfinished > r.evidence[a].Unfinished {
		a = b
	}
	return caveat.UnfinishedReason(r.evidence[a], r.Plan.Names[a])
}
