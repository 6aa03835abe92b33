package montecarlo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model"
)

// Metric returns the named metric, or an error that suggests what was meant.
// A tally's own name stands for its total, which has no row in the summary table.
func (r *Result) Metric(name string) (Metric, error) {
	for _, metrics := range [...][]Metric{r.Metrics, r.Totals} {
		if i := slices.IndexFunc(metrics, func(m Metric) bool { return m.Name == name }); i >= 0 {
			return metrics[i], nil
		}
	}
	if i := slices.IndexFunc(r.Metrics, func(m Metric) bool { return m.Kind == model.Label && m.Label == name }); i >= 0 {
		return Metric{}, fmt.Errorf("metric %q is a label; name one of its values, such as %q", name, r.Metrics[i].Name)
	}
	return Metric{}, fmt.Errorf("unknown metric %q%s", name, metricHint(name, r.Metrics))
}

// metricHint ends a message about a name that is not among the rows.
func metricHint(name string, rows []Metric) string {
	var all, brief []string // brief has one name for a series, and no splits
	for _, g := range groupRows(rows) {
		first, last := g.Metrics[0].Name, g.Metrics[len(g.Metrics)-1].Name
		isNamed := name == g.Name || strings.HasPrefix(name, g.Metrics[0].Part.Of+"[") && !strings.Contains(name, "|")
		switch {
		case g.Shape == model.Series && isNamed:
			return fmt.Sprintf("; %s is a series, so name one of its points, from %q to %q", g.Name, first, last)
		case g.Split.By != "":
		case g.Shape == model.Series:
			brief = append(brief, last)
		default:
			for _, m := range g.Metrics {
				brief = append(brief, m.Name)
			}
		}
	}
	for _, m := range rows {
		all = append(all, m.Name)
	}
	const shown = 8
	switch hint := suggest.Hint(name, all); {
	case hint != "" || len(brief) == 0:
		return hint
	case len(brief) > shown:
		return "; the metrics include " + strings.Join(brief[:shown], ", ")
	}
	return "; the metrics are " + strings.Join(brief, ", ")
}
