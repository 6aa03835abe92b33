package optimize

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// answer gathers what a confirmation has shown.
func (c *confirmation) answer(ctx context.Context, enumerated bool) (*answer.Answer, error) {
	if !c.isMeasured(c.best) {
		if err := analysis.NeedValues(c.Result, c.best.index, c.metric); err != nil {
			return nil, err
		}
		return nil, &analysis.NoDataError{Cause: fmt.Sprintf("no combination gave enough values of %s to be ranked; raise --trials", c.metric)}
	}
	o := &Optimum{Metric: c.metric, Rate: c.isRate(), Minimize: c.better < 0, OutOfReach: c.outOfReach,
		Defaults: c.measured(c.defaults), Effort: c.effort(enumerated)}
	for _, a := range c.space {
		o.Params = append(o.Params, a.param.Name)
	}
	if c.outOfReach {
		o.Nearest = new(c.measured(c.best))
	} else {
		o.Ranked, o.Swaps = c.ranking(), c.swapRows()
	}
	doubt, warnings, err := c.doubts(ctx)
	if err != nil {
		return nil, err
	}
	o.OutOfReach = o.OutOfReach && doubt == ""
	return &answer.Answer{Question: Name, Detail: o, Trials: c.spent, Undecided: doubt != "", Findings: c.findings(o, doubt), Warnings: warnings}, nil
}

// plain returns a value as JSON gives it back, so that a saved answer is drawn as a new one is.
func plain(value any) any {
	if x, isNumber := analysis.AsNumber(value); isNumber {
		return x
	}
	return value
}

func (c *confirmation) measured(e *entry) Measured {
	m := Measured{Cell: e.index, Mean: answer.Unknown(), Trials: c.cell(e).Trials, FinishedAlone: c.cell(e).Unfinished > 0}
	for _, a := range c.space {
		m.Values = append(m.Values, plain(c.Result.Value(e.index, a.param.Name)))
	}
	if c.isMeasured(e) {
		m.Mean = analysis.Mean(c.summary(e), analysis.UsualRisk)
	}
	return m
}

// isTie reports whether an entry may be as good as the winner. One that the race has beaten must also come out level or ahead.
func (c *confirmation) isTie(e *entry) bool {
	if e.candidate == nil || !c.isMeasured(e) || c.meets(e) == answer.Fail || c.leads(c.best, e) {
		return false
	}
	return e.fate != beaten || c.toMerit(c.gap(e, c.best, c.risk())).Value >= 0
}

// ranking lists the winner, its ties, and the rest of the race's best. One shares the rank above it unless the head of that group clearly leads it.
func (c *confirmation) ranking() []Ranked {
	listed := keep(c.entries, func(e *entry) bool {
		return e != c.best && (c.isTie(e) || slices.Contains(c.ranked, e) && c.isMeasured(e) && c.meets(e) != answer.Fail)
	})
	merit := func(e *entry) float64 {
		return c.merit(c.gap(e, c.best, analysis.UsualRisk).Value + c.summary(c.best).Mean())
	}
	slices.SortStableFunc(listed, func(a, b *entry) int { return analysis.CompareRounded(merit(b), merit(a)) })
	ties := append([]*entry{c.best}, keep(listed, c.isTie)...)
	listed = slices.Concat(ties, keep(listed, func(e *entry) bool { return !c.isTie(e) }))
	rows, head := make([]Ranked, len(listed)), 0
	for i, e := range listed {
		if i == len(ties) || i > len(ties) && c.leads(listed[head], e) {
			head = i
		}
		rows[i] = Ranked{Measured: c.measured(e), Rank: head + 1, Borderline: c.meets(e) != answer.Pass,
			Gain: c.gap(e, c.defaults, analysis.UsualRisk), Gap: c.gap(e, c.best, analysis.UsualRisk)}
	}
	return rows
}

func (c *confirmation) swapRows() []Swap {
	rows := make([]Swap, len(c.swaps))
	for i, s := range c.swaps {
		a := &c.space[s.axis]
		row := Swap{Param: a.param.Name, From: plain(a.value(c.best.combination[s.axis])), To: plain(a.value(s.place)),
			Blocked: c.whyBlocked(s), Change: answer.Unknown(), Cell: -1}
		if s.standIn != nil {
			e := c.entryOf(s.standIn)
			row.Change, row.Tie = c.gap(e, c.best, analysis.UsualRisk), c.isTie(e)
			row.Cell, row.Trials = e.index, c.cell(e).Trials
			row.With = c.settingsOn(e.combination, e.differences(c.best.with(s.axis, s.place)))
			if unmet := c.unmetBy(e); unmet != nil {
				row.Blocked = unmet.String()
				if len(row.With) > 0 { // the stand-in has turned out no better than the swap alone
					row.With, row.Change, row.Cell, row.Trials = nil, answer.Unknown(), -1, 0
				}
			}
		}
		rows[i] = row
	}
	// A parameter's choices go from the best swap to the worst. Its numbers stay in their order.
	axisOf := func(s Swap) int {
		return slices.IndexFunc(c.space, func(a axis) bool { return a.param.Name == s.Param })
	}
	slices.SortStableFunc(rows, func(a, b Swap) int {
		if a.Param != b.Param || c.space[axisOf(a)].ordered {
			return axisOf(a) - axisOf(b)
		}
		return cmp.Compare(c.merit(b.Change.Value), c.merit(a.Change.Value))
	})
	return rows
}

// unmetBy returns the first requirement that an entry clearly breaks on the fresh trials, or nil.
func (c *confirmation) unmetBy(e *entry) *requirement {
	for _, r := range slices.Concat(c.onParams, c.onMetrics) {
		if r.judge(c.excess(e, r, c.risk())) == answer.Fail {
			return r
		}
	}
	return nil
}

// The reasons for a blocked swap that are no requirement.
const (
	illegal    = "illegal"
	unfinished = "unfinished"
)

func (c *confirmation) whyBlocked(s swap) string {
	switch {
	case s.alone != nil && s.alone == s.standIn:
		return ""
	case s.alone != nil && s.alone.cell.Abandoned:
		return unfinished
	case s.alone != nil && !s.alone.isLegal():
		return illegal
	}
	valueOn := c.valuesOf(c.best.with(s.axis, s.place))
	for _, r := range c.onParams {
		if r.judge(r.fixedPart(valueOn)) == answer.Fail {
			return r.String()
		}
	}
	shortfall := func(r *requirement) float64 {
		return r.shortfall(r.excessIn(s.alone.cell, valueOn, analysis.UsualRisk))
	}
	return slices.MaxFunc(c.onMetrics, func(a, b *requirement) int { return cmp.Compare(shortfall(a), shortfall(b)) }).String()
}

// settingsOn spells a combination's values on some axes.
func (p *pool) settingsOn(c combination, axes []int) (settings answer.Settings) {
	for _, i := range axes {
		settings = append(settings, answer.Setting{Name: p.space[i].param.Name, Value: digits.Value(p.space[i].value(c[i]))})
	}
	return settings
}

// settings spells all of a combination's values.
func (p *pool) settings(c combination) answer.Settings {
	axes := make([]int, len(c))
	for i := range axes {
		axes[i] = i
	}
	return p.settingsOn(c, axes)
}

func (c *confirmation) effort(enumerated bool) Effort {
	e := Effort{Enumerated: enumerated, Combinations: c.space.size(), Tried: len(c.all)}
	for _, tried := range c.all {
		switch {
		case tried.cell.Abandoned:
		case !tried.isLegal():
			e.Illegal++
		case !c.isAllowed(tried):
			e.Broken++
		case tried.fate == setAside:
			e.SetAside++
		}
	}
	return e
}
