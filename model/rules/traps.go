package rules

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/model"
)

// A tuning is what trapped trials have taught about a model. It changes speed, never results, and is never changed itself.
type tuning struct {
	cautious bool
	keys     map[compile.KeySite][]starlark.Value
}

const (
	// maxLessons bounds the tunings that one cell may bring. Each cell of a grid may have keys of its own to teach.
	maxLessons = 24
	// sampledTrials is how many trials, and how many trapped ones besides, are searched for keys.
	sampledTrials = 64
	// maxLearntKeys bounds the keys of one site, each of which costs a comparison.
	maxLearntKeys = 1024
)

// A trapped is a batch in which the machine has trapped trials.
type trapped struct {
	program   *program
	cell      *cell
	batch     model.Batch
	positions []int
}

// evaluator returns one that has entered the cell.
func (t trapped) evaluator(env *compile.Env) *ir.Evaluator {
	e := ir.NewEvaluator(t.program.IR, env)
	e.Enter(t.program.uniformsOf(t.cell)) // the machine has got through the same prologue
	return e
}

func (t trapped) play(e *ir.Evaluator, position int) (ir.Ending, ir.Value) {
	return e.Play(t.batch.Seed, t.batch.First+int64(position), t.cell.maxSteps)
}

// cause returns the node that trapped the first trial, or None if it only outgrew the machine's heap, which is smaller.
func (t trapped) cause() (v ir.Value, intKey bool) {
	e := t.evaluator(t.program.NewEnv())
	ending, v := t.play(e, t.positions[0])
	if ending != ir.Trapped {
		return ir.None, false
	}
	n := &t.program.IR.Nodes[v]
	return v, n.Op == ir.UnknownKey && e.Get(n.B) != 0
}

// learn tries for a tuning under which fewer trials are trapped, and reports whether the cache now has a later one than t's.
func (ps *programs) learn(ctx context.Context, k *compile.Compiler, t trapped) bool {
	old := t.program.entry.tuning
	next := &tuning{cautious: old.cautious, keys: old.keys}
	v, intKey := t.cause()
	switch unknownKey := t.program.IR.Nodes[v].Op == ir.UnknownKey; {
	case !old.cautious && (intKey || !unknownKey):
		next.cautious = true
	case unknownKey:
		next.keys = t.withNewKeys(old.keys)
		if next.keys == nil {
			return false
		}
	default:
		return false
	}
	// It must not turn rules that mostly run compiled into rules that are refused.
	first := &entry{family: &family{seen: t.cell.box()}, tuning: next, cell: t.cell}
	if _, err := ps.await(ctx, k, first); err != nil {
		return false
	}
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	if ps.tuning == old {
		ps.forget()
		ps.tuning = next
		first.family.special = []*entry{first}
		ps.families[t.cell.shape] = first.family
	}
	return true
}

// withNewKeys plays on through unforeseen keys, and adds them to those known. It
// returns nil if that is of no use, since there are too many or they never come again.
func (t trapped) withNewKeys(known map[compile.KeySite][]starlark.Value) map[compile.KeySite][]starlark.Value {
	type sighting struct {
		site compile.KeySite
		key  string
	}
	found := map[compile.KeySite][]starlark.Value{}
	seen := map[sighting]bool{}
	sightings := map[compile.KeySite]int{}
	env := t.program.NewEnv()
	e := t.evaluator(env)
	e.OnUnknownKey = func(number int, x float64, isInt bool) {
		site, key := t.program.KeySite(number), env.Value(x, isInt)
		sightings[site]++
		if s := (sighting{site, key.String()}); !seen[s] && len(found[site]) <= maxLearntKeys {
			seen[s] = true
			found[site] = append(found[site], key)
		}
	}
	for position := range sampledTrials {
		t.play(e, position)
	}
	for _, position := range t.positions[:min(len(t.positions), sampledTrials)] {
		if position >= sampledTrials {
			t.play(e, position)
		}
	}
	all := map[compile.KeySite][]starlark.Value{}
	maps.Copy(all, known)
	for site, keys := range found {
		neverAgain := len(keys) > sampledTrials/2 && 10*len(keys) > 9*sightings[site]
		all[site] = slices.Concat(known[site], keys)
		if neverAgain || len(all[site]) > maxLearntKeys {
			return nil
		}
	}
	return all
}

// explain returns the line at which the first trial left the machine, and what to do about it.
func (t trapped) explain(trial *interp.Function) (place, why string) {
	v, _ := t.cause()
	advice := "the compiler has no form for what this line does with these values, so write it more plainly"
	switch op := t.program.IR.Nodes[v].Op; {
	case op == ir.UnknownKey:
		advice = fmt.Sprintf("this dict or set gets too many different keys, so keep them to %d or use a list", maxLearntKeys)
	case op == ir.Check:
		advice = "a number here is too large, so keep ints under 2^52 and floats finite"
	case op.UsesHeap() || op == ir.Nop:
		advice = "the trial makes too many items, so reuse its lists or keep totals instead"
	}
	place = tree.Place(trial.Code.At)
	if at := t.program.IR.PlaceOf(v); v != ir.None {
		place = fmt.Sprintf("%s:%d", at.File, at.Line)
	}
	share := 100 * len(t.positions) / t.batch.Count
	return place, fmt.Sprintf("about %d%% of trials leave the lanes engine here and run interpreted, some hundred times slower; %s", share, advice)
}
