package montecarlo

import (
	"cmp"
	"context"
	"slices"

	"github.com/swingset/swingset/model"
)

// A lister is a model that can list all that a trial returned, in order, even what had no value.
type lister interface {
	Returned(ctx context.Context, batch model.Batch) ([]string, error)
}

// Ordered returns r with its Order, which it finds by playing again the first trial that had
// each metric. One or two trials usually show them all. If they cannot be played, it lists fewer.
func (r *Result) Ordered(ctx context.Context, m model.Model) *Result {
	const mostTrials = 8
	ordered := *r
	ordered.Order = nil
	groups, played := ordered.Groups(), map[position]bool{}
	for _, g := range groups {
		if len(groups) == 1 || len(played) == mostTrials || slices.Contains(ordered.Order, g.Name) {
			continue
		}
		at, found := r.firstWith(g)
		if !found || played[at] {
			continue
		}
		played[at] = true
		names, err := r.returned(ctx, m, at)
		if err != nil {
			break
		}
		ordered.Order = weave(ordered.Order, names)
	}
	isGroup := make(map[string]bool, len(groups))
	for _, g := range groups {
		isGroup[g.Name] = true
	}
	ordered.Order = slices.DeleteFunc(ordered.Order, func(name string) bool { return !isGroup[name] })
	return &ordered
}

// firstWith returns the lowest trial that had a value in a group's first row.
func (r *Result) firstWith(g Group) (position, bool) {
	for index, cell := range r.Cells {
		if m, found := cell.find(cmp.Or(g.Metrics[0].Label, g.Metrics[0].Name)); found {
			return position{index, m.summary.FirstTrial()}, true
		}
	}
	return position{}, false
}

func (r *Result) returned(ctx context.Context, m model.Model, at position) (names []string, err error) {
	if cell := r.Cells[at.cell]; cell.IsExact() {
		return cell.solution.order, nil
	}
	batch := r.Batch(at.cell, at.trial)
	if l, ok := m.(lister); ok {
		return l.Returned(ctx, batch)
	}
	var out model.Outcomes
	err = m.NewPlayer().Play(ctx, batch, &out)
	for _, c := range out.Columns {
		names = append(names, cmp.Or(c.Part.Of, c.Name))
	}
	return names, err
}

// weave adds the names that order lacks, each after the one that it follows in names.
func weave(order, names []string) []string {
	next := 0
	for _, name := range names {
		at := slices.Index(order, name)
		if at < 0 {
			at = next
			order = slices.Insert(order, at, name)
		}
		next = at + 1
	}
	return order
}
