package serve

import (
	"slices"

	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/montecarlo"
)

// A subject is something that the page shows of a scene, in a panel of that name.
type subject struct {
	name, heading string
	*climb
	// tell describes a reading that has no error.
	tell func(*reading) telling
}

// A telling is what a reading says, yet to be drawn.
type telling struct {
	verdict  answer.Verdict
	findings []string
	sections []answer.Section
	cards    []card
}

// A card is a headline figure, or its change from the baseline.
type card struct {
	Metric string `json:"metric"`
	Text   string `json:"text"`
	Lead   bool   `json:"lead,omitempty"`
	// Side is 1 or −1 for a clear rise or fall.
	Side int `json:"side,omitempty"`
}

// A panel is a subject, drawn.
type panel struct {
	Name     string         `json:"name"`
	Heading  string         `json:"heading"`
	Status   string         `json:"status"`
	Settled  bool           `json:"settled"`
	Problem  *problem       `json:"problem,omitempty"`
	Verdict  answer.Verdict `json:"verdict,omitempty"`
	Findings []string       `json:"findings,omitempty"`
	Warnings []string       `json:"warnings,omitempty"`
	Tiles    []tile         `json:"tiles,omitempty"`
}

// A tile is a section with the one view that its selectors choose.
type tile struct {
	Heading   string         `json:"heading"`
	Intro     string         `json:"intro,omitempty"`
	Selectors []selector     `json:"selectors,omitempty"`
	View      page.DrawnView `json:"view"`
	// Picks has, for each row, the values that make its cell the one fight.
	Picks []map[string]string `json:"picks,omitempty"`
}

type selector struct {
	Name    string   `json:"name"`
	Options []string `json:"options"`
	Chosen  string   `json:"chosen"`
}

// A layout is how a page wants its figures.
type layout struct {
	Width float64
	// Chosen holds the options of the selectors that the user has set, by "panel/heading/selector".
	Chosen map[string]string
}

const (
	widestFigure = 1000
	maxOptions   = 500
)

func (s *subject) status(r *reading) string {
	if !r.settled {
		return digits.Count(r.trials) + " of " + digits.Counted(s.most, "trial") + " so far"
	}
	if r.result == nil {
		return ""
	}
	if r.result.Plan.Exact {
		return "exact"
	}
	longest := slices.MaxFunc(r.result.Cells, func(a, b *montecarlo.Cell) int { return int(a.Trials - b.Trials) })
	if len(r.result.Cells) == 1 {
		return digits.Counted(longest.Trials, "trial")
	}
	isShorter := func(c *montecarlo.Cell) bool { return c.Trials < longest.Trials }
	return answer.Note(slices.ContainsFunc(r.result.Cells, isShorter), "up to ") + digits.Counted(longest.Trials, "trial") + " each"
}

func (l layout) draw(s *subject, r *reading, t telling) panel {
	p := panel{
		Name: s.name, Heading: s.heading, Status: s.status(r), Settled: r.settled, Problem: problemOf(r.err),
		Verdict: t.verdict, Findings: t.findings, Warnings: page.Sentences(r.warnings),
	}
	for _, section := range t.sections {
		p.Tiles = append(p.Tiles, l.drawTile(s.name, section, r.result))
	}
	return p
}

func (l layout) drawTile(panel string, section answer.Section, result *montecarlo.Result) tile {
	t := tile{Heading: section.Heading, Intro: section.Intro}
	var choice []int
	for _, from := range section.Selectors {
		drawn := selector{Name: from.Name}
		for option := range min(from.Count, max(maxOptions, from.First+1)) {
			drawn.Options = append(drawn.Options, from.Label(option))
		}
		chosen := slices.Index(drawn.Options, l.Chosen[panel+"/"+section.Heading+"/"+from.Name])
		if chosen < 0 {
			chosen = from.First
		}
		drawn.Chosen, choice = drawn.Options[chosen], append(choice, chosen)
		if from.Count > 1 {
			t.Selectors = append(t.Selectors, drawn)
		}
	}
	view := section.View(choice)
	t.View, t.Picks = page.Draw(view, min(max(l.Width, plots.Narrow), widestFigure)), picksOf(view.Table, result)
	return t
}

func picksOf(table answer.Table, result *montecarlo.Result) (picks []map[string]string) {
	if result == nil || len(result.Varied) == 0 {
		return nil
	}
	for _, row := range table.Rows {
		if len(row.Cells) == 0 {
			return nil
		}
		values := map[string]string{}
		for _, name := range result.Varied {
			values[name] = digits.Value(result.Value(row.Cells[0], name))
		}
		picks = append(picks, values)
	}
	return picks
}

// tellAnswer describes the reading of an analysis. A gate's figure comes before its table of verdicts.
func tellAnswer(r *reading) telling {
	about := r.answer.Describe()
	sections := about.Sections
	if r.answer.Question == check.Name && len(sections) > 1 {
		sections = slices.Concat(sections[1:], sections[:1])
	}
	return telling{verdict: about.Verdict, findings: r.answer.Findings, sections: sections}
}
