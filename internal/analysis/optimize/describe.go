package optimize

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/montecarlo"
)

// Describe returns the best combination beside the defaults, the ranking and the swaps.
func (o *Optimum) Describe() answer.Description {
	values, ranking, swaps := o.valuesTable(), o.rankingTable(), o.swapsTable()
	d := answer.Description{Tables: []answer.Table{ranking, swaps, values}, Metric: o.Metric}
	d.Cell = func(*montecarlo.Result) int { return 0 } // the best is played first
	if len(o.Ranked) == 0 {
		d.Sections = []answer.Section{answer.Fixed("The nearest combination", answer.View{Table: values})}
		return d
	}
	d.Sections = []answer.Section{
		answer.Fixed("The best combination", answer.View{Table: values}),
		answer.Fixed("Ranking", o.rankingView(ranking)),
	}
	if slices.ContainsFunc(o.Swaps, Swap.isUsable) {
		d.Sections = append(d.Sections, answer.Fixed("What each swap costs", answer.View{File: "swaps " + o.Metric, Figure: o.swapsFigure(), Table: swaps}))
	}
	return d
}

func (o *Optimum) valuesTable() answer.Table {
	title, best := "nearest", o.Nearest
	if len(o.Ranked) > 0 {
		title, best = "best", &o.Ranked[0].Measured
	}
	t := answer.Table{Name: title, Secondary: true, Columns: []answer.Column{
		{Title: "parameter", Fields: "parameter", Only: answer.Full},
		{Title: title, Fields: title, Only: answer.Full},
		{Title: "default", Fields: "default", Only: answer.Full},
	}}
	for i := 0; best != nil && i < len(o.Params); i++ {
		t.Add(o.Params[i], best.Values[i], o.Defaults.Values[i])
	}
	return t
}

const ownFields = "rank,metric,mean,ci_low,ci_high,gain,gain_low,gain_high,trials,finished_alone"

// fieldOf returns a parameter's column in CSV. One with the name of another column is param.NAME, as in a run's.
func (o *Optimum) fieldOf(name string) string {
	if !slices.Contains(strings.Split(ownFields, ","), name) {
		return name
	}
	for name = "param." + name; slices.Contains(o.Params, name); {
		name = "param." + name
	}
	return name
}

func (o *Optimum) rankingTable() answer.Table {
	t := answer.Table{Name: "ranking", Columns: []answer.Column{{Fields: "rank"}, {Title: "rank", Figures: true}}}
	for _, name := range o.Params {
		t.Columns = append(t.Columns, answer.Column{Fields: o.fieldOf(name), Verbatim: true})
	}
	t.Columns = append(t.Columns, []answer.Column{
		{Fields: "metric"},
		{Title: o.Metric, Fields: "mean,ci_low,ci_high", Figures: true},
		{Title: "over the defaults", Fields: "gain,gain_low,gain_high", Figures: true},
		{Title: "gap to the first", Figures: true},
		{Title: "trials", Fields: "trials", Only: answer.Full},
		{Title: "differs from the first in"},
		{Title: "note", IfUsed: true},
		{Title: "cell", Only: answer.Full},
		answer.FinishedAlone,
	}...)
	for i, r := range o.Ranked {
		var gap any
		if i > 0 {
			gap = answer.AsChange(r.Gap, o.Rate)
		}
		notes := keep([]string{answer.Note(r.Borderline, "may break a requirement"), answer.Note(r.FinishedAlone, "finished trials alone")},
			func(note string) bool { return note != "" })
		t.Add(slices.Concat([]any{r.Rank, o.rankText(r)}, r.Values, []any{o.Metric, answer.WithMargin(r.Mean, o.Rate), answer.AsChange(r.Gain, o.Rate),
			gap, r.Trials, o.changesFromBest(r.Values).String(), strings.Join(notes, "; "), fmt.Sprint(r.Cell), r.FinishedAlone})...)
		t.Last().Cells = []int{r.Cell}
	}
	return t
}

func (o *Optimum) rankText(r Ranked) string {
	sharing := keep(o.Ranked, func(other Ranked) bool { return other.Rank == r.Rank })
	return answer.Note(len(sharing) > 1, "=") + fmt.Sprint(r.Rank)
}

func (o *Optimum) swapsTable() answer.Table {
	t := answer.Table{Name: "swaps", Secondary: true, Columns: []answer.Column{
		{Title: "swap", Fields: "parameter"},
		{Title: "from", Fields: "from"},
		{Title: "to", Fields: "to"},
		{Fields: "metric"},
		{Title: "change in " + o.Metric, Fields: "change,change_low,change_high", Figures: true},
		{Title: "trials", Fields: "trials", Only: answer.Full},
		{Fields: "tie"},
		{Fields: "blocked"},
		{Fields: "with"},
		{Title: "note", IfUsed: true},
		{Title: "cell", Only: answer.Full},
	}}
	briefed := o.closestSwaps(terminalRows)
	for i, s := range o.Swaps {
		var change any
		cell := ""
		if s.Cell >= 0 {
			change, cell = answer.AsChange(s.Change, o.Rate), fmt.Sprint(s.Cell)
		}
		t.Add(s.Param, s.From, s.To, o.Metric, change, s.Trials, s.Tie, s.Blocked, s.With.String(), s.note(), cell)
		t.Last().Minor = !slices.Contains(briefed, i)
		if s.Cell >= 0 {
			t.Last().Cells = []int{s.Cell}
		}
	}
	if left := len(o.Swaps) - len(briefed); left > 0 {
		t.Rows[briefed[len(briefed)-1]].Parts = [][]any{{"…", nil, nil, nil, nil, nil, nil, nil, nil, "the report has " + digits.Count(left) + " more"}}
	}
	return t
}

// terminalRows is how many swaps a terminal shows.
const terminalRows = 24

// closestSwaps returns the places of up to count swaps, in order. Each parameter in turn adds the cheapest that it has left.
func (o *Optimum) closestSwaps(count int) []int {
	loss := func(place int) float64 {
		if !o.Swaps[place].isUsable() {
			return math.Inf(1)
		}
		return math.Abs(o.Swaps[place].Change.Value)
	}
	places := make([]int, len(o.Swaps))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(loss(a), loss(b)) })
	turns, taken := make([]int, len(places)), map[string]int{}
	for _, place := range places {
		turns[place] = taken[o.Swaps[place].Param]
		taken[o.Swaps[place].Param]++
	}
	slices.SortStableFunc(places, func(a, b int) int { return turns[a] - turns[b] })
	return slices.Sorted(slices.Values(firstOf(places, count)))
}

func (s Swap) note() string {
	var note string
	switch {
	case s.Blocked == "":
		return answer.Note(s.Tie, "a tie")
	case s.Blocked == illegal || s.Blocked == unfinished:
		note = s.Blocked
	default:
		note = "breaks " + s.Blocked
	}
	if len(s.With) > 0 {
		note += " alone;" + answer.Note(s.Tie, " a tie") + s.With.Clause()
	}
	return note
}

func (o *Optimum) direction() string {
	if o.Minimize {
		return "Lower is better."
	}
	return "Higher is better."
}

func (o *Optimum) rankingView(ranking answer.Table) answer.View {
	v := answer.View{File: "ranking " + o.Metric, Table: ranking}
	chart := plots.Intervals{X: answer.MetricAxis(o.Metric, o.Rate), Whisker: answer.IntervalName}
	for i, r := range answer.Drawn(o.Ranked) {
		name := "the best"
		if i > 0 {
			name = o.changesFromBest(r.Values).String()
		}
		chart.Rows = append(chart.Rows, plots.Row{Name: fmt.Sprintf("%d. %s", r.Rank, name), Note: r.Mean.Text(o.Rate), Group: r.Rank,
			Estimates: []plots.Estimate{answer.Dot(r.Mean, plots.Blue, answer.RowID(i))}})
	}
	if answer.Finite(o.Defaults.Mean.Value) {
		mean := o.Defaults.Mean.Text(o.Rate)
		id := v.Remark(fmt.Sprintf("With the defaults, %s is %s.", o.Metric, mean))
		chart.Rows = append(chart.Rows, plots.Row{Name: "the defaults", Note: mean,
			Estimates: []plots.Estimate{answer.Dot(o.Defaults.Mean, plots.Grey, id)}})
	}
	v.Figure = plots.Figure{
		Title: "The best combinations by " + o.Metric,
		Note: o.direction() + " Each is named by how it differs from the best" +
			answer.Note(!o.Ranked[0].Mean.Exact, ", and measured on fresh trials") + "." + answer.DrawnNote(len(o.Ranked), "best"),
		Chart: chart,
	}
	return v
}

func (o *Optimum) swapsFigure() plots.Figure {
	chart := plots.Intervals{X: answer.MetricAxis("change in "+o.Metric, o.Rate), Bars: true, Whisker: answer.IntervalName}
	for _, i := range o.closestSwaps(answer.MaxRows) {
		s := o.Swaps[i]
		if !s.isUsable() {
			continue
		}
		colour := plots.Blue
		if s.Blocked != "" {
			colour = plots.Orange
			chart.Keys = []plots.Key{{Name: "alone", Color: plots.Blue}, {Name: "with the changes that make room for it", Color: colour}}
		}
		chart.Rows = append(chart.Rows, plots.Row{Name: s.Param + " → " + digits.Value(s.To), Note: s.Change.Signed(o.Rate),
			Estimates: []plots.Estimate{answer.Dot(s.Change, colour, answer.RowID(i))}})
	}
	return plots.Figure{
		Title: "What each swap does to " + o.Metric,
		Note:  o.direction() + " Each changes one value of the best combination." + answer.DrawnNote(len(o.Swaps), "cheapest"),
		Chart: chart,
	}
}
