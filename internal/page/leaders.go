package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// A lead is a stretch of a curve's values over which one choice is clearly ahead.
type lead struct{ choice, from, to int }

// mostLeads is the most stretches that a sentence spells out.
const mostLeads = 6

// leaders says which choice has the highest metric where, or for a direction of −1 the
// lowest. It says nothing unless the grid is one choice against one number.
func (r *result) leaders(m *metric, direction float64) []string {
	if len(r.dims) != 2 || isNumeric(r.dims[0]) == isNumeric(r.dims[1]) {
		return nil
	}
	across, _ := r.choice()
	along := 1 - across
	values := r.dims[along].labels
	var leads []lead
	led := 0
	for place := range values {
		choice := clearLeader(m, r.line(r.home().with(along, place), across), direction, len(values))
		if choice < 0 {
			continue
		}
		if led++; len(leads) > 0 && leads[len(leads)-1].choice == choice && leads[len(leads)-1].to == place-1 {
			leads[len(leads)-1].to = place
		} else {
			leads = append(leads, lead{choice, place, place})
		}
	}
	if led == 0 {
		return nil
	}
	names, groups := answer.GroupBy(leads, func(l lead) string { return r.rowName(r.cell(r.home().with(across, l.choice)), across) })
	for i, group := range groups {
		names[i] += " at " + describeLeads(group, r.dims[along], len(leads) <= mostLeads)
	}
	extreme, ending := "highest", "."
	if direction < 0 {
		extreme = "lowest"
	}
	if led < len(values) {
		ending = ". Elsewhere none stands clear of the rest."
	}
	return []string{fmt.Sprintf("%s is %s with %s%s", m.Name, extreme, strings.Join(names, "; with "), ending)}
}

func describeLeads(leads []lead, d dimension, spelt bool) string {
	var stretches []string
	count := 0
	for _, l := range leads {
		stretch := d.labels[l.from]
		if l.to > l.from {
			stretch += " to " + d.labels[l.to]
		}
		stretches, count = append(stretches, stretch), count+l.to-l.from+1
	}
	switch {
	case count == len(d.labels):
		return "every " + d.name
	case spelt:
		return d.name + " " + strings.Join(stretches, " and ")
	}
	return fmt.Sprintf("%s of the %s values of %s", digits.Count(count), digits.Count(len(d.labels)), d.name)
}

// clearLeader returns the place of the cell that beats every other, allowing for
// the number of places and pairs at which that is asked, or −1.
func clearLeader(m *metric, cells []int, direction float64, places int) int {
	best := slices.MaxFunc(cells, func(a, b int) int { return cmp.Compare(direction*m.means[a].Value, direction*m.means[b].Value) })
	confidence := 1 - (1-distributions.Confidence)/float64(places*len(cells))
	for _, cell := range cells {
		if cell == best {
			continue
		}
		if low, high := distributions.Difference(m.summaries[best], m.summaries[cell]).Interval(confidence); !(min(direction*low, direction*high) > 0) {
			return -1
		}
	}
	return slices.Index(cells, best)
}
