package serve

import (
	"context"
	"errors"
	"sync"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/balance"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// balance runs "sweep balance" from where the page stands. It sends its progress, and then the patch for the page to apply.
func (s *Server) balance(ctx context.Context, r playRequest, out stream) error {
	e, _, _ := s.files.now()
	if !e.canBalance() {
		return errors.New("The study needs tune, which says what may change, and expect, which says what is fair.")
	}
	sc, err := newScene(e.solving(r.State.Exact), r.State.Set)
	if err != nil {
		return err
	}
	asked, m, err := sc.loadPatched(ctx)
	if err != nil {
		return err
	}
	params, err := asked.ParamsOf(m)
	if err != nil {
		return err
	}
	progress := &searchProgress{out: out, unit: "trial"}
	if sc.plan.Exact {
		progress.unit = "solved cell"
	}
	play := func(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
		o.Workers, o.Progress = s.workers, progress.forPlan()
		return montecarlo.Run(ctx, m, plan, o)
	}
	progress.note("reading the gate")
	found := ask(ctx, balance.Name, asked, analysis.Simulator{Params: params, Model: m, Play: play}, progress.note)
	if found.err != nil {
		return found.err
	}
	patch := found.answer.Detail.(*balance.Patch)
	patch.Files = nil // nothing is written; a download has them
	set := map[string]string{}
	for _, edit := range patch.Edits {
		set[edit.Parameter] = digits.Full(edit.New)
	}
	found.settled, found.result = true, nil
	drawn := r.Layout.draw(&subject{name: balance.Name, heading: "The patch"}, &found, tellAnswer(&found))
	out.send("patch", map[string]any{"panel": drawn, "set": set})
	return nil
}

// loadPatched loads the rules from copies of the sheets that have the scene's edits. A search leaves alone
// any cell that is set, whereas one that the user has edited should be as free to move as it was before.
func (sc *scene) loadPatched(ctx context.Context) (*study.Study, *rules.Model, error) {
	copies, err := sc.sheets.Patch(sc.edits)
	if err != nil {
		return nil, nil, err
	}
	sources, builds := sc.rules.Sources(), sc.roster.data
	for _, patched := range copies {
		if sources.Files[patched.File] != nil {
			sources.Files[patched.File] = patched.Data
		}
		if sc.roster.sheet != nil && sc.roster.sheet.File == patched.File {
			builds = patched.Data
		}
	}
	m, err := job.Await(ctx, func() (*rules.Model, error) {
		return sources.Load(rules.Options{Engine: sc.engine, MaxSteps: int(sc.study.MaxSteps)})
	})
	if err != nil {
		return nil, nil, err
	}
	asked := sc.asked(func(name string) bool {
		_, isCell := sc.cell(name)
		_, studySetsIt := sc.plan.Set[name]
		return isCell && !studySetsIt || sc.picksFight(name)
	}).WithSources(sources.Files)
	if sc.roster.sheet != nil {
		table, _, _ := asked.BuildsSheet() // it is in memory
		asked = asked.WithBuilds(table, builds)
	}
	return asked, m, nil
}

// A searchProgress tells the page of a search's stage and its trials so far.
type searchProgress struct {
	mutex  sync.Mutex
	out    stream
	stage  string
	unit   string // of its work
	trials int64
}

func (p *searchProgress) note(stage string) { p.update(func() { p.stage = stage }) }

// forPlan returns the function that follows one more plan.
func (p *searchProgress) forPlan() func(montecarlo.Progress) {
	var counted int64
	return func(now montecarlo.Progress) {
		p.update(func() { p.trials += now.Played - counted })
		counted = now.Played
	}
}

func (p *searchProgress) update(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change()
	p.out.send("progress", map[string]string{"stage": p.stage, "played": digits.Counted(p.trials, p.unit)})
}
