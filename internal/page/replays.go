package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/shell"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// replays offers the trials of a result that are worth playing again. A nil one offers none.
type replays struct {
	*montecarlo.Result
	dir     string // as the commands name it
	lead    string // the metric of a row that names none, or one that trials do not report
	metrics map[string]montecarlo.Metric
}

func newReplays(result *montecarlo.Result, dir, lead string) *replays {
	r := &replays{Result: result, dir: dir, lead: lead, metrics: map[string]montecarlo.Metric{}}
	for _, m := range slices.Concat(result.Metrics, result.Totals) {
		r.metrics[m.Name] = m
	}
	return r
}

// drawnReplays is what a view offers for each of its rows, as the page's script reads it.
// Rows share their offers, since a heat map may have ten thousand.
type drawnReplays struct {
	Command string    `json:"command"` // what stands before the cell's number
	Offers  [][]offer `json:"offers"`
	Cells   []int     `json:"cells"`   // by row; −1 for a row without a cell
	Offered []int     `json:"offered"` // by row, a place in Offers
	Chosen  int       `json:"chosen"`  // the row that the view opens on
}

// An offer is one trial of a cell.
type offer struct {
	Label string `json:"label"`
	Flags string `json:"flags"` // what stands after the cell's number
}

// in returns the replays of a view's rows, or nil if none of them has a cell.
func (r *replays) in(v answer.View) *drawnReplays {
	first := slices.IndexFunc(v.Table.Rows, func(row answer.Row) bool { return len(row.Cells) > 0 })
	if r == nil || first < 0 {
		return nil
	}
	d := &drawnReplays{Command: shell.Quote("sweep", "replay", r.dir, "--cell") + " ", Chosen: first}
	if v.Chosen > 0 {
		d.Chosen = v.Chosen - answer.RowID(0)
	}
	places := map[occasion]int{}
	for _, row := range v.Table.Rows {
		if len(row.Cells) == 0 || row.Cells[0] >= len(r.Cells) {
			d.Cells, d.Offered = append(d.Cells, -1), append(d.Offered, -1)
			continue
		}
		o := r.occasion(row.Cells[0], cmp.Or(row.Metric, v.Metric))
		if _, seen := places[o]; !seen {
			places[o] = len(d.Offers)
			d.Offers = append(d.Offers, o.offers())
		}
		d.Cells, d.Offered = append(d.Cells, row.Cells[0]), append(d.Offered, places[o])
	}
	return d
}

// An occasion is what a cell's trials hold of one metric, as far as that decides what can be replayed.
type occasion struct {
	metric montecarlo.Metric
	// high and low say that some trial has a rate true, and some false. A number
	// has both if its trials differ, high alone if they do not, and neither without a value.
	high, low  bool
	unfinished int64 // the first such trial, or −1
}

func (r *replays) occasion(index int, name string) occasion {
	metric, known := r.metrics[name]
	if !known {
		metric = r.metrics[r.lead]
	}
	cell := r.Cells[index]
	s, o := cell.Metric(metric.Name), occasion{metric: metric, unfinished: -1}
	if analysis.IsRate(metric.Kind) {
		o.high, o.low = s.Mean() > 0, s.Mean() < 1
	} else {
		o.high, o.low = s.N() > 0, s.Min() < s.Max()
	}
	if cell.Unfinished > 0 {
		o.unfinished = cell.FirstUnfinished
	}
	return o
}

func (o occasion) offers() []offer {
	name := breakdown.Called(o.metric)
	high, low := "Highest "+name, "Lowest "+name
	switch {
	case o.metric.Kind == model.Label:
		high, low = "A trial with "+name, "A trial without "+name
	case o.metric.Kind == model.Rate:
		high, low = "A trial with "+name+" true", "A trial with "+name+" false"
	case !o.low:
		high = "A trial with " + name
	}
	var offers []offer
	if o.high {
		offers = append(offers, offer{high, " --trial " + shell.Quote("max:"+o.metric.Name)})
	}
	if o.low {
		offers = append(offers, offer{low, " --trial " + shell.Quote("min:"+o.metric.Name)})
	}
	if o.unfinished >= 0 {
		offers = append(offers, offer{"An unfinished trial", fmt.Sprint(" --trial ", o.unfinished)})
	}
	if len(offers) == 0 {
		return []offer{{Label: "The first trial"}}
	}
	return offers
}

// cellNames returns the heading of each cell: "Cell 3: a.weapon=katana, a.str=50".
func (r *replays) cellNames() []string {
	if r == nil {
		return nil
	}
	names := make([]string, len(r.Cells))
	for cell := range names {
		names[cell] = r.cellName(cell)
	}
	return names
}

func (r *replays) cellName(cell int) string {
	if where := r.Describe(cell); where != "" {
		return fmt.Sprintf("Cell %d: %s", cell, where)
	}
	return "Replay a trial"
}

// A choice is a cell with its commands, as a page shows it before its script has run.
type choice struct {
	Name     string
	Commands []answer.Command
}

func (r *replays) opening(d *drawnReplays) choice {
	if d == nil || d.Cells[d.Chosen] < 0 {
		return choice{}
	}
	cell := d.Cells[d.Chosen]
	c := choice{Name: r.cellName(cell)}
	for _, o := range d.Offers[d.Offered[d.Chosen]] {
		c.Commands = append(c.Commands, answer.Command{Label: o.Label, Line: fmt.Sprint(d.Command, cell, o.Flags)})
	}
	return c
}
