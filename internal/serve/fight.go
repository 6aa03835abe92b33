package serve

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// maxCards is the most headline figures. The table of every metric has the rest.
const maxCards = 12

// fight is the one cell that the controls describe, as "sweep run" plays it.
func (s *Server) fight(sc *scene, metric string) *subject {
	read := func(ctx context.Context, trials int64, progress func(float64)) (r reading) {
		r.result, r.err = s.playFight(ctx, sc, trials, progress)
		if r.err != nil {
			return r
		}
		cell := r.result.Cells[0]
		r.settled = cell.Abandoned || cell.Trials < trials || trials == sc.plan.Trials // it stops early at a precision
		r.warnings = text.UnfinishedWarnings(r.result)
		if r.settled {
			r.warnings = slices.Concat(r.warnings, sc.caveats(ctx, r.result), text.ConstantWarnings(r.result))
		}
		if cell.Imprecise && r.settled {
			r.warnings = append(r.warnings, "The trials ran out before the precision asked for.")
		}
		return r
	}
	return &subject{
		name: "fight", heading: sc.fightName(),
		climb: s.climbFor("fight "+sc.keyOf(nil), &climb{most: sc.plan.Trials, read: read}),
		tell: func(r *reading) telling {
			c := sc.describe(r.result, metric)
			return telling{findings: c.Findings, sections: c.Sections, cards: cardsOf(c)}
		},
	}
}

// fightName names the builds in the seats, if they are the roster's.
func (sc *scene) fightName() string {
	plan, _ := sc.asked(nil).BasePlan(sc.params) // playing it will word any error
	values, _ := model.Resolve(sc.params, plan.Set)
	a, b := sc.roster.seated("a.", values), sc.roster.seated("b.", values)
	if a == "" || b == "" {
		return "This fight"
	}
	return a + " v " + b
}

// playFight fails if the trials do not finish, so that the page keeps its last good figures.
func (s *Server) playFight(ctx context.Context, sc *scene, trials int64, progress func(float64)) (*montecarlo.Result, error) {
	plan, err := sc.asked(nil).BasePlan(sc.params)
	if err != nil {
		return nil, err
	}
	plan.Trials = trials
	result, err := s.player(sc.edition, progress)(ctx, plan, montecarlo.Options{})
	if err != nil {
		return nil, err
	}
	if cell := result.Cells[0]; cell.Abandoned || cell.Unfinished == cell.Trials {
		return nil, endlessError{errors.New(strings.Join(page.Sentences(text.UnfinishedWarnings(result)), " ")), cell.FirstUnfinished}
	}
	return sc.ordered(ctx, result), nil
}

// ordered gives a result the order in which the rules return their metrics. Finding that means interpreting
// a trial, which can take as long as thousands of compiled ones, so it is found once for each list of metrics.
func (e *edition) ordered(ctx context.Context, result *montecarlo.Result) *montecarlo.Result {
	var names strings.Builder
	for _, g := range result.Groups() {
		names.WriteString(g.Name + "\n")
	}
	order, found := e.orders.get(names.String())
	if !found {
		order = result.Ordered(ctx, e.rules).Order
	}
	if ctx.Err() == nil {
		e.orders.put(names.String(), order, 1)
	}
	copied := *result
	copied.Order = order
	return &copied
}

// caveats returns a run's warnings about rare rolls, heavy tails and the like.
func (e *edition) caveats(ctx context.Context, result *montecarlo.Result) []string {
	warnings, err := caveat.OfRun(ctx, e.rules, result)
	if err != nil {
		return []string{"The rules were not searched for rare rolls: " + err.Error()}
	}
	return warnings
}

// describe opens on the metric that was chosen, or else on the study's.
func (e *edition) describe(fight *montecarlo.Result, metric string) page.Cell {
	wanted := slices.Concat([]string{metric, study.Metric.In(e.study)}, headline.Named(e.study.Question))
	return page.OfCell(fight, slices.DeleteFunc(wanted, func(name string) bool { return name == "" })...)
}

func cardsOf(c page.Cell) []card {
	cards := []card{}
	for _, mean := range c.Means {
		isLead := mean.Name == c.Lead
		if isLead || mean.Part.Key == "" && len(cards) < maxCards {
			cards = append(cards, card{Metric: mean.Name, Text: mean.Text, Lead: isLead})
		}
	}
	return cards
}
