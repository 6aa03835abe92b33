package serve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/analysis/compare"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
)

// maxCells is the most cells that the page plays again for every change.
const maxCells = 2500

// questions returns the subjects that the study asks for: its matchups or its ranking, and its gate.
func (s *Server) questions(sc *scene) (subjects []*subject) {
	switch {
	case sc.roster.paired:
		subjects = append(subjects, s.question(sc, matchups.Name, "Matchups"))
	case sc.study.Has(study.Builds) && sc.study.Has(study.Metric):
		subjects = append(subjects, s.question(sc, compare.Name, "Builds"))
	}
	if sc.hasGate() {
		subjects = append(subjects, s.question(sc, check.Name, "Gate"))
	}
	return subjects
}

func (s *Server) question(sc *scene, name, heading string) *subject {
	read := func(ctx context.Context, trials int64, progress func(float64)) reading {
		return s.askAtMost(ctx, sc, name, trials, progress)
	}
	key := name + " " + sc.keyOf(sc.picksFight)
	return &subject{name: name, heading: heading, tell: tellAnswer, climb: s.climbFor(key, &climb{most: sc.plan.Trials, read: read})}
}

var errPastRung = errors.New("the question needs more trials than this rung has")

// askAtMost answers a question with no more than so many trials in a cell. It first asks just what the command
// line would, since a gate or a race may stop early. If that needs more, it asks again with those trials as the cap.
func (s *Server) askAtMost(ctx context.Context, sc *scene, name string, trials int64, progress func(float64)) reading {
	play := s.player(sc.edition, progress)
	sim := analysis.Simulator{Params: sc.params}
	if trials >= min(steadyRung, sc.plan.Trials) {
		sim.Model = sc.rules // which is asked about rare rolls
	}
	sim.Play = func(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
		longest := plan.Trials
		if len(plan.CellTrials) > 0 {
			longest = slices.Max(plan.CellTrials)
		}
		if longest > trials {
			return nil, errPastRung
		}
		return play(ctx, plan, o)
	}
	asked := sc.asked(sc.picksFight)
	if err := sc.checkSize(asked, name); err != nil {
		return reading{err: err, settled: true}
	}
	r := ask(ctx, name, asked, sim, nil)
	if !errors.Is(r.err, errPastRung) {
		r.settled = true
		return r
	}
	asked.Trials = trials
	return ask(ctx, name, asked, sim, nil)
}

// checkSize refuses a question whose builds and grid make too many cells.
func (sc *scene) checkSize(asked *study.Study, command string) error {
	plan, err := asked.Plan(sc.params, nil)
	if err != nil {
		return err
	}
	cells := max(len(sc.roster.builds), 1)
	if sc.roster.paired {
		cells *= cells
	}
	for _, axis := range plan.Vary {
		cells *= len(axis.Values)
	}
	if cells > maxCells {
		return fmt.Errorf(`This takes %s, and the page plays at most %s; "sweep %s" has no such limit.`, digits.Counted(cells, "cell"), digits.Count(maxCells), command)
	}
	return nil
}

// ask puts the question of that name to a study, as a job does, but saves nothing. note may be nil.
func ask(ctx context.Context, name string, s *study.Study, sim analysis.Simulator, note func(string)) (r reading) {
	questions := analysis.Questions()
	q := questions[slices.IndexFunc(questions, func(q *analysis.Question) bool { return q.Name == name })]
	sim.Base, r.err = s.BasePlan(sim.Params)
	if r.err != nil {
		return r
	}
	heard := new(notices)
	r.answer, r.result, r.err = q.Ask(ctx, analysis.Request{Simulator: sim, Study: s, Warn: heard.Warn, Note: note})
	if r.err != nil {
		return reading{err: r.err}
	}
	r.answer.Exact = sim.Base.Exact
	r.warnings = slices.Concat(heard.soFar(), r.answer.Warnings, text.UnfinishedWarnings(r.result))
	return r
}
