package page

import (
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/montecarlo"
)

// A strand is one of the things that a figure of a series or a tally sets side by side: a cell, or one side of a split.
type strand struct {
	name  string // empty if it stands alone
	cell  int
	group montecarlo.Group
}

// A strandKind says how one kind of group is drawn.
type strandKind struct {
	heading func(montecarlo.Group) string
	plural  string                             // the heading when there are too many for a section each
	most    func(d dimension) int              // the most values of a dimension that one figure compares
	draw    func([]strand, string) answer.View // strands, and what tells them apart
}

// mostApart is the most series, and the most tallies, that get a section each.
const mostApart = 4

// strandSections gives each group a section or, if they are many, one section with a selector.
func (r *result) strandSections(groups []montecarlo.Group, kind strandKind) []answer.Section {
	if len(groups) > mostApart {
		return []answer.Section{r.strandSection(kind.plural, groups, kind)}
	}
	var sections []answer.Section
	for i, g := range groups {
		sections = append(sections, r.strandSection(kind.heading(g), groups[i:i+1], kind))
	}
	return sections
}

// strandSection opens on the cells of one dimension side by side. That dimension's selector then picks any one alone.
func (r *result) strandSection(heading string, groups []montecarlo.Group, kind strandKind) answer.Section {
	s := answer.Section{Heading: heading, Selectors: []answer.Selector{groupSelector(groups)}}
	for _, g := range groups {
		s.Size = max(s.Size, len(g.Metrics))
	}
	if len(r.dims) == 0 {
		s.View = func(choice []int) answer.View { return kind.draw([]strand{{group: groups[choice[0]]}}, "") }
		return s
	}
	across, _ := r.choice()
	d, others := r.dims[across], r.others(across)
	places := spreadOf(len(d.labels), kind.most(d))
	together := "all"
	if len(places) < len(d.labels) {
		together = fmt.Sprintf("%d of %s", len(places), digits.Count(len(d.labels)))
	}
	s.Size *= 2 // one view in each few is a large one
	s.Selectors = slices.Concat(s.Selectors,
		[]answer.Selector{answer.NewSelector(d.name, append([]string{together + " together"}, d.labels...), 0)}, r.selectors(others))
	s.View = func(choice []int) answer.View {
		g, at := groups[choice[0]], r.position(others, choice[2:])
		if alone := choice[1] - 1; alone >= 0 {
			at = at.with(across, alone)
			v := kind.draw([]strand{{cell: r.cell(at), group: g}}, "")
			v.Figure.Title = answer.Within(v.Figure.Title, r.describe(at, r.others()))
			return v
		}
		var strands []strand
		for _, place := range places {
			cell := r.cell(at.with(across, place))
			strands = append(strands, strand{r.rowName(cell, across), cell, g})
		}
		v := kind.draw(strands, d.name)
		v.Figure.Title = answer.Within(v.Figure.Title+", for "+answer.Either(float64(len(d.labels)-len(places)), together, "each")+" "+d.name, r.describe(at, others))
		return v
	}
	return s
}

func groupSelector(groups []montecarlo.Group) answer.Selector {
	return answer.Selector{Name: "metric", Count: len(groups), Label: func(i int) string { return groups[i].Name }, Ranked: true}
}

// spreadOf picks at most so many of n places, evenly, with both ends among them.
func spreadOf(n, most int) []int {
	places := make([]int, min(n, most))
	for i := range places {
		places[i] = i * (n - 1) / max(len(places)-1, 1)
	}
	return places
}

// newStrandView starts a view whose table has a column for the strands' names, if they have any, and then the given ones.
func newStrandView(file, apart string, columns ...string) answer.View {
	v := answer.View{File: file, Table: answer.Titled(apart)}
	v.Table.Columns[0].Only = answer.Full // without a title it is empty, and the page leaves it out
	v.Table.AddColumns(columns...)
	return v
}

// palette returns the keys for the first of some names, and a grey one for all the rest if colours run out.
func palette(names []string) []plots.Key {
	named := len(names)
	if named > plots.MaxParts {
		named = plots.MaxParts - 1
	}
	var keys []plots.Key
	for i, name := range names[:named] {
		keys = append(keys, plots.Key{Name: name, Color: plots.Color(i)})
	}
	if named < len(names) {
		keys = append(keys, plots.Key{Name: digits.Count(len(names)-named) + " others", Color: plots.Grey})
	}
	return keys
}
