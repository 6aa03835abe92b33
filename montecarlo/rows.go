package montecarlo

import (
	"iter"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

var (
	fixedColumns = []string{"metric", "n", "mean", "ci_low", "ci_high", "sd", "min", "p05", "p25", "p50", "p75", "p95", "p99", "max", "unfinished"}
	rowLevels    = []float64{0.05, 0.25, 0.5, 0.75, 0.95, 0.99}
)

// A Row is one line of the summary table: one metric in one cell.
type Row struct {
	Cell          int
	Metric        Metric
	N, Unfinished int64 // of no use in an exact result
	// Stats holds the columns from mean to max, with NaN where one does not apply.
	// Only numbers have extremes and quantiles, and a ratio has no sd.
	Stats   [12]float64
	Summary *distributions.Summary
}

// Columns returns the summary table's header: cell, one column for each of Varied,
// then metric, n, those of [Row.Stats], and unfinished. A parameter with the name
// of another column is written param.NAME.
func (r *Result) Columns() []string {
	columns := []string{"cell"}
	for _, name := range r.Varied {
		if name == "cell" || slices.Contains(fixedColumns, name) {
			for name = "param." + name; slices.Contains(r.Varied, name); {
				name = "param." + name
			}
		}
		columns = append(columns, name)
	}
	return append(columns, fixedColumns...)
}

// Rows yields the summary table, by cell and then by metric.
func (r *Result) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for index, cell := range r.Cells {
			for _, metric := range r.Metrics {
				s := cell.Metric(metric.Name)
				if !yield(Row{index, metric, s.N(), cell.Unfinished, stats(metric.Kind, s), s}) {
					return
				}
			}
		}
	}
}

func stats(kind model.Kind, s *distributions.Summary) [12]float64 {
	e, none := s.Estimate(), math.NaN()
	if kind != model.Number {
		return [...]float64{e.Value, e.Low, e.High, s.SD(), none, none, none, none, none, none, none, none}
	}
	q := s.Quantiles(rowLevels...)
	return [...]float64{e.Value, e.Low, e.High, s.SD(), s.Min(), q[0], q[1], q[2], q[3], q[4], q[5], s.Max()}
}
