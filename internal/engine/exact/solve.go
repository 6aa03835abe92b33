package exact

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

// A Cell is a program that was compiled for solving, with no uniforms.
type Cell struct {
	Program *ir.Program
	Metrics []Metric
	Env     Env
	// At is the "file:line" of the trial, for what has no line of its own.
	At string
}

// A Metric takes one of the program's outputs, in order, or two if it is a ratio. It is the compiler's description.
type Metric struct {
	Name   string
	Kind   model.Kind
	Part   model.Part
	IsList bool
	Axis   model.Axis
}

// An Env is the [ir.Env] of the program's functions, which also reads its outputs.
type Env interface {
	Point(item float64) (float64, model.Kind, bool)
	Label(output float64) (string, bool)
}

// Traps is the error of a program that traps some trials. Only the interpreter can tell whether that is an error in the rules.
type Traps struct {
	All []Trap // the likeliest first
}

// A Trap is a line at which trials are trapped, with at least some probability.
type Trap struct {
	At          string
	Probability float64
}

func (t *Traps) Error() string { return fmt.Sprintf("%s: some trials are trapped", t.All[0].At) }

// UnknownKeys is the error of a program that must be compiled again, with these keys foreseen.
type UnknownKeys struct {
	Keys []Key
	At   string
}

func (u *UnknownKeys) Error() string {
	return fmt.Sprintf("%s: a dict gets keys that were not foreseen", u.At)
}

// A Key is what an [ir.UnknownKey] node has met.
type Key struct {
	Site  int
	Value float64
	IsInt bool
}

// A Budget limits the work on one answer, over all the programs that are tried for it. The zero value is unspent.
type Budget struct {
	work     int
	withheld int // the part of work that was taken as spent from the start
}

// Glance returns a budget with little left.
func Glance() Budget {
	const withheld = maxWork - 5_000_000
	return Budget{work: withheld, withheld: withheld}
}

// A solver holds what the attempts at one cell share.
type solver struct {
	*budget
	cell    Cell
	program *ir.Program
	funcs   []ir.Apply
	parts   map[string]*part // by signature
	dice    map[[2]int][]float64
	keys    UnknownKeys
	// wasDoubted marks the IR's nodes that were taken for counters or logs, and proved not to be.
	wasDoubted map[ir.Value]bool

	states int
	// blurs bounds how often, on average, a trial cuts a uniform at a place that is itself rounded.
	blurs float64
}

// Solve works out a cell's answer, split by the named metrics. It fails with *Traps,
// *UnknownKeys, an *odds.Refusal, an *odds.Failure or the context's error.
func Solve(ctx context.Context, cell Cell, by []string, spent *Budget) (*odds.Answer, error) {
	s := &solver{budget: &budget{ctx: ctx, work: spent.work, withheld: spent.withheld}, cell: cell, program: ir.Run(cell.Program, ir.CloseBranches)}
	s.funcs, s.dice = make([]ir.Apply, len(s.program.Funcs)), map[[2]int][]float64{}
	s.wasDoubted = map[ir.Value]bool{}
	defer s.release()
	answer, err := s.answer(by)
	spent.work = s.work
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if s.keys.Keys != nil {
		return nil, &s.keys
	}
	if over, ok := errors.AsType[*overrun](err); ok {
		reason := "too many states"
		if over.states > 1000 { // with fewer, the work has gone into the parts of one state
			reason = fmt.Sprintf("too many states: there are over %d ways for a trial to stand", over.states)
		}
		const advice = "use smaller numbers, keep less from one roll to the next, or sample these rules"
		return nil, &odds.Refusal{At: s.place(over.at), Reason: reason, Advice: advice, TooLarge: true}
	}
	return answer, err
}

func (s *solver) place(at ir.Value) string {
	place := s.program.PlaceOf(at)
	if place.Line == 0 {
		return s.cell.At
	}
	return fmt.Sprintf("%s:%d", place.File, place.Line)
}

func (s *solver) refuse(at ir.Value, reason, advice string) {
	panic(abort{&odds.Refusal{At: s.place(at), Reason: reason, Advice: advice}})
}

// noteKey notes a key that was not foreseen. The trial goes on as if it had been, in case it meets more.
func (s *solver) noteKey(key Key, at ir.Value) {
	const maxKeys = 4096
	isSame := func(k Key) bool {
		return k.Site == key.Site && k.IsInt == key.IsInt && math.Float64bits(k.Value) == math.Float64bits(key.Value)
	}
	s.keys.At = s.place(at)
	s.limit = min(s.limit, s.work+maxWork/50)
	s.work += len(s.keys.Keys) + costOfState
	if len(s.keys.Keys) < maxKeys && !slices.ContainsFunc(s.keys.Keys, isSame) {
		s.keys.Keys = append(s.keys.Keys, key)
	}
}
