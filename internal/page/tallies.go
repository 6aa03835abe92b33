package page

import (
	"cmp"
	"maps"
	"slices"

	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/montecarlo"
)

// tallies draws what each tally's total is made of.
func (r *result) tallies(tallies []montecarlo.Group) []answer.Section {
	return r.strandSections(tallies, strandKind{
		heading: func(g montecarlo.Group) string { return "Shares of " + g.Name },
		plural:  "Shares",
		most:    func(dimension) int { return answer.MaxRows / 2 },
		draw:    r.tallyView,
	})
}

// tallyView draws a lone strand's parts as sorted bars, and several strands as stacks.
func (r *result) tallyView(strands []strand, apart string) answer.View {
	all := make([]breakdown.Shares, len(strands))
	for i, s := range strands {
		all[i] = breakdown.NewShares(r.Cells[s.cell], s.group)
	}
	name := all[0].Name
	v := newStrandView("tally "+name, apart, "part", "share", "mean", "share's "+answer.IntervalName)
	v.Figure.Title = "What " + name + " is made of"
	ids := make([][]int, len(strands)) // of each strand's parts, and last of its total
	for i, s := range strands {
		ids[i] = r.addShares(&v, s, all[i])
	}
	stackable := !slices.ContainsFunc(all, func(s breakdown.Shares) bool { return s.Parts[len(s.Parts)-1].Mean.Value < 0 })
	switch {
	case !slices.ContainsFunc(all, func(s breakdown.Shares) bool { return s.Total.Summary.N() > 0 }):
		v.Figure.Chart = plots.Message("No " + r.unit() + " here gave " + name + " a value.")
	case len(strands) == 1:
		v.Figure.Chart = shareBars(all[0], ids[0])
		v.Figure.Note = "The parts add up to " + all[0].Total.Mean.Text(false) + " a trial. A trial without a part counts it as 0."
		if r.Plan.Exact {
			v.Figure.Note = "The parts add up to " + all[0].Total.Mean.Text(false) + ". A part that is missing counts as 0."
		}
	case stackable:
		v.Figure.Chart = shareStacks(strands, all, ids)
		v.Figure.Note = "A bar is as long as its total, which stands at the right."
	default:
		panels := plots.Panels{MaxColumns: 2, MinWidth: 300}
		for i, s := range strands {
			panels.Panels = append(panels.Panels, plots.Panel{Title: s.name, Chart: shareBars(all[i], ids[i])})
		}
		v.Figure.Chart, v.Figure.Note = panels, "Some parts are negative, so they are not shares of the total."
	}
	return v
}

// addShares adds a row for each part and one for the total, and returns their IDs.
func (r *result) addShares(v *answer.View, s strand, shares breakdown.Shares) (ids []int) {
	for _, p := range shares.Parts {
		bounds := ""
		if share := shares.ShareOf(p); answer.Finite(share.Low) && !share.Exact {
			bounds = digits.Bounds(share.Low, share.High, true)
		}
		ids = append(ids, v.Table.Add(s.name, p.Part.Key, shares.Percent(p), p.Mean.Text(false), bounds))
		r.link(v, s.cell, p.Name)
	}
	ids = append(ids, v.Table.Add(s.name, "all together", shares.Percent(shares.Parts...), shares.Total.Mean.Text(false)))
	r.link(v, s.cell, shares.Total.Name)
	return ids
}

func amountTitle(s breakdown.Shares) string {
	return s.Name + answer.Note(!s.Total.Mean.Exact, " in a trial") + ", on average"
}

// shareBars has a bar for each part. Past the rows that a figure shows, the rest share one, so that the bars still add up.
func shareBars(s breakdown.Shares, ids []int) plots.Intervals {
	chart := plots.Intervals{X: answer.MetricAxis(amountTitle(s), false), Bars: true, Whisker: answer.IntervalName}
	drawn := len(s.Parts)
	if drawn > answer.MaxRows {
		drawn = answer.MaxRows - 1
	}
	note := func(mean string, parts ...breakdown.Part) string {
		if !s.Divisible {
			return mean
		}
		return mean + "  ·  " + s.Percent(parts...)
	}
	for i, p := range s.Parts[:drawn] {
		chart.Rows = append(chart.Rows, plots.Row{
			Name: p.Part.Key, Note: note(p.Mean.Brief(false), p), Estimates: []plots.Estimate{answer.Dot(p.Mean, plots.Blue, ids[i])},
		})
	}
	if rest := s.Parts[drawn:]; len(rest) > 0 {
		sum := answer.Unknown()
		sum.Value = 0
		for _, p := range rest {
			sum.Value += p.Mean.Value
		}
		chart.Rows = append(chart.Rows, plots.Row{
			Name: digits.Count(len(rest)) + " others", Note: note(digits.Significant(sum.Value, 3), rest...),
			Estimates: []plots.Estimate{answer.Dot(sum, plots.Grey, ids[len(s.Parts)])},
		})
	}
	return chart
}

// shareStacks has a bar for each strand, with the parts in one order: by their size in all strands together.
func shareStacks(strands []strand, all []breakdown.Shares, ids [][]int) plots.Stacks {
	sizes := map[string]float64{}
	for _, s := range all {
		for _, p := range s.Parts {
			if p.Summary.N() > 0 {
				sizes[p.Part.Key] += p.Mean.Value
			}
		}
	}
	keys := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b)) })
	chart := plots.Stacks{Parts: palette(keys), Amount: plots.Axis{Title: amountTitle(all[0])}}
	for i, s := range all {
		total := ids[i][len(s.Parts)]
		stack := plots.Stack{Name: strands[i].name, Note: s.Total.Mean.Text(false), ID: total}
		stack.Shares, stack.PartIDs = make([]float64, len(chart.Parts)), slices.Repeat([]int{total}, len(chart.Parts))
		for j, p := range s.Parts {
			place := slices.Index(keys, p.Part.Key)
			if place < 0 {
				continue
			}
			place = min(place, len(chart.Parts)-1)
			stack.Shares[place] += p.Mean.Value
			if chart.Parts[place].Color != plots.Grey {
				stack.PartIDs[place] = ids[i][j]
			}
		}
		chart.Stacks = append(chart.Stacks, stack)
	}
	return chart
}
