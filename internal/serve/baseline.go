package serve

import (
	"context"
	"fmt"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// A baseline and the present scene are played on the same trials, and compared as "report diff" compares two folders.

const lostEdition = "The files have changed too often since the baseline was pinned, or Swingset was restarted, " +
	"so the baseline has its own values but today's files. Pin it again."

// pinned returns the baseline's scene, and a warning if its files are no longer known.
func (s *Server) pinned(now *edition, b *baseline) (*scene, []string, error) {
	var warnings []string
	then, found := s.files.past.get(b.Edition)
	if !found {
		then, warnings = now, []string{lostEdition}
	}
	sc, err := newScene(then.solving(&now.plan.Exact), b.Set)
	if err != nil {
		return nil, nil, fmt.Errorf("The baseline no longer fits the rules, so unpin it: %v", err)
	}
	return sc, warnings, nil
}

// A side plays one scene of a difference.
type side func(ctx context.Context, sc *scene, trials int64, progress func(float64)) (*montecarlo.Result, error)

// difference returns the climb that compares what play gives for two scenes.
func (s *Server) difference(key string, before, after *scene, warnings []string, play side) *climb {
	most := after.plan.Trials
	read := func(ctx context.Context, trials int64, progress func(float64)) reading {
		var runs [2]diff.Run
		for i, sc := range []*scene{before, after} {
			name := []string{"the baseline", "now"}[i]
			result, err := play(ctx, sc, trials, progress)
			if err != nil {
				return reading{err: fmt.Errorf("%s: %w", name, err)}
			}
			runs[i] = diff.Run{Name: name, Result: result, Generator: distributions.GeneratorVersion, Files: sc.rules.Sources().Files}
			if trials == most {
				runs[i].Model = sc.rules // which is asked about rare rolls
			}
		}
		found, err := diff.Contrast(ctx, runs[0], runs[1])
		if err != nil {
			return reading{err: err}
		}
		return reading{answer: found, result: runs[1].Result, warnings: slices.Concat(warnings, found.Warnings)}
	}
	return s.climbFor(key, &climb{most: most, read: read})
}

// fightChange is the change in the one fight. It has a card for each metric, and a table of them all.
func (s *Server) fightChange(before, after *scene, warnings []string) *subject {
	key := fmt.Sprint("change ", before.keyOf(nil), after.keyOf(nil), warnings)
	tell := func(r *reading) telling {
		about := r.answer.Describe()
		t := telling{findings: r.answer.Findings, cards: []card{}}
		changes := r.answer.Detail.(*diff.Diff).Changes
		for _, c := range changes {
			t.cards = append(t.cards, cardOfChange(c))
		}
		t.sections = append([]answer.Section{answer.Fixed("Every change", answer.View{Table: changesTable(changes)})}, about.Sections...)
		return t
	}
	return &subject{name: "change", heading: after.fightName() + " against the baseline", tell: tell, climb: s.difference(key, before, after, warnings, s.playFight)}
}

func cardOfChange(c diff.Change) card {
	drawn := card{Metric: c.Metric, Text: c.Difference.Signed(c.Rate)}
	switch {
	case c.Clear:
		drawn.Side = c.Difference.Side(0)
	case c.Size == 0:
		drawn.Text = "no change seen"
	default:
		drawn.Text = "unclear: " + drawn.Text
	}
	return drawn
}

// changesTable leaves the points of series to their figure.
func changesTable(changes []diff.Change) answer.Table {
	whole := slices.DeleteFunc(slices.Clone(changes), func(c diff.Change) bool { return c.Point != nil })
	return diff.TableOf(whole)
}

// buildsChange is the change in the matchups: each build's score, and every metric of every pair.
func (s *Server) buildsChange(before, after *scene, warnings []string) *subject {
	play := func(ctx context.Context, sc *scene, trials int64, progress func(float64)) (*montecarlo.Result, error) {
		asked := sc.asked(sc.picksFight)
		if err := sc.checkSize(asked, matchups.Name); err != nil {
			return nil, err
		}
		plan, err := asked.Plan(sc.params, nil)
		if err != nil {
			return nil, err
		}
		builds, err := asked.ReadSeatBuilds(sc.params, func(string) {}) // the matchups give the warnings
		if err != nil {
			return nil, err
		}
		plan.Trials = trials
		layout, err := matchups.Layout(sc.params, plan, builds)
		if err != nil {
			return nil, err
		}
		return s.player(sc.edition, progress)(ctx, layout.Plan, montecarlo.Options{})
	}
	key := fmt.Sprint("scores ", before.keyOf(before.picksFight), after.keyOf(after.picksFight), warnings)
	return &subject{name: "scores", heading: "Matchups against the baseline", tell: tellAnswer, climb: s.difference(key, before, after, warnings, play)}
}
