package rules

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
)

// surveys holds the latest surveys of a model's cells.
type surveys struct {
	mutex    sync.Mutex
	byCell   map[string]*rare.Survey
	compiler *compile.Compiler
}

const maxSurveys = 256

// Unseen lists the rare outcomes of a cell's rolls that could still move a metric. It is for Swingset's own
// packages, which ask it before they stop early or give a verdict.
func (m *Model) Unseen(ctx context.Context, q rare.Question) ([]rare.Outcome, error) {
	if rare.Negligible(q) && m.isShare(ctx, q) {
		return nil, nil
	}
	m, err := m.edited(q.Values)
	if err != nil {
		return nil, err
	}
	c, err := m.newCell(q.Values, q.MaxSteps)
	if err != nil {
		return nil, err
	}
	s := &m.surveys
	s.mutex.Lock()
	defer s.mutex.Unlock()
	key := fmt.Sprint(q.Seed, rare.EffortFor(q), c.shape, c.numbers)
	if s.byCell[key] != nil {
		return s.byCell[key].Unseen(q), nil
	}
	survey, err := m.survey(ctx, c, q)
	if err != nil {
		return nil, err
	}
	if s.byCell == nil || len(s.byCell) == maxSurveys {
		s.byCell = map[string]*rare.Survey{}
	}
	s.byCell[key] = survey
	return survey.Unseen(q), nil
}

// isShare reports whether a metric is known to be a rate or a label, and so to lie between 0 and 1.
func (m *Model) isShare(ctx context.Context, q rare.Question) bool {
	metric := q.Metric
	if whole, _, _ := strings.Cut(metric, "|"); strings.Contains(whole, "=") {
		return true
	}
	m, values, err := m.copyFor(q.Values)
	if err != nil {
		return false
	}
	c, err := m.newCell(values, q.MaxSteps)
	if err != nil {
		return false
	}
	p, err := m.programToSurvey(ctx, c, true, false)
	return err == nil && slices.Contains(p.Metrics, compile.Metric{Name: metric, Kind: model.Rate})
}

// survey turns to slower ways of playing only if the quicker ones lose trials.
func (m *Model) survey(ctx context.Context, c *cell, q rare.Question) (*rare.Survey, error) {
	steps, effort := min(c.maxSteps, maxSurveyedSteps), rare.EffortFor(q)
	if q.Glance {
		steps = min(steps, model.DefaultMaxSteps)
	}
	for _, cautious := range []bool{false, true} {
		compiled, err := m.programToSurvey(ctx, c, q.Glance, cautious)
		if err != nil {
			break
		}
		closed := *compiled.Program
		closed.IR = ir.Run(compiled.IR, ir.CloseBranches)
		env := closed.NewEnv()
		read := (&outputReader{program: &closed, env: env}).read
		subject := rare.Compiled(rare.Cell{Program: closed.IR, Uniforms: compiled.uniformsOf(c), Env: env, Seed: q.Seed, MaxSteps: steps, Read: read})
		survey, err := rare.NewSurvey(ctx, subject, effort)
		if !errors.Is(err, rare.ErrNoTrials) && (cautious || !survey.LostTrials()) {
			return survey, err
		}
	}
	batch := model.Batch{Seed: q.Seed, MaxSteps: min(steps, model.DefaultMaxSteps)}
	survey, err := rare.NewSurvey(ctx, &interpreted{m.newInterpreter(), ctx, c, batch}, effort)
	if errors.Is(err, rare.ErrNoTrials) {
		err = nil // the run itself will have said so
	}
	return survey, err
}

// programToSurvey lets a glance use whatever program the cache has. What that is depends on how fast
// cells were played, which may change the trials that a survey samples, so a verdict gets one of its own.
func (m *Model) programToSurvey(ctx context.Context, c *cell, glance, cautious bool) (*program, error) {
	ps := m.engine.programs
	if glance && !cautious {
		return ps.get(ctx, compile.NewCompiler(), c, false)
	}
	if m.surveys.compiler == nil {
		m.surveys.compiler = compile.NewCompiler()
	}
	return ps.compile(ctx, m.surveys.compiler, &entry{tuning: &tuning{cautious: cautious}, cell: c})
}

// maxSurveyedSteps bounds the loop passes of a surveyed trial.
const maxSurveyedSteps = 1_000_000

// An interpreted subject stands in for rules that cannot be compiled. It cannot follow a number to
// its comparisons, so of a roll that gives one it tries only the ends of a randint.
type interpreted struct {
	*interpreter
	ctx   context.Context
	cell  *cell
	batch model.Batch
}

var placeSeed = maphash.MakeSeed()

func (in *interpreted) Play(trial rare.Trial, onFork func(rare.Fork)) rare.Result {
	rolls := rare.NewRolls(trial, onFork)
	in.Steer(func(place string, totals []float64, drawn int) int {
		// One line may serve many rolls, which their odds tell apart.
		site := maphash.String(placeSeed, place) + uint64(len(totals)) + uint64(math.Ilogb(totals[0]/totals[len(totals)-1]))<<32
		return rolls.Pick(site, place, totals, drawn)
	})
	var out model.Outcomes
	out.Reset(1)
	batch := in.batch
	batch.First = trial.Number
	err := in.PlayOne(in.ctx, batch, in.cell.params, 0, &out)
	result := rare.Result{Failed: err != nil, Streaks: rolls.Streaks(), Work: 2 * in.Work()}
	if err != nil || len(out.Unfinished) > 0 {
		return result
	}
	result.Metrics = readOutcome(&out)
	return result
}
