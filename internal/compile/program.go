package compile

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// A Program is a compiled trial, simplified for any engine. Goroutines may share it.
type Program struct {
	IR      *ir.Program
	Metrics []Metric
	// Uniforms lists those of the request that it takes, in order. It is specialised on the rest.
	Uniforms []Uniform
	// CellsRead says which of the open cells it has read. It is the same whatever the others hold.
	CellsRead []bool

	constants *symbolTable
	keySites  []KeySite
}

func (c *compiler) finish() (*Program, error) {
	metrics, outputs := c.outputs.finish()
	program := &Program{
		IR:        ir.Run(c.b.Finish(outputs...), ir.Simplify...),
		Metrics:   metrics,
		Uniforms:  c.uniforms,
		CellsRead: c.cellsRead,
		constants: c.symbolTable,
		keySites:  c.keySites,
	}
	c.dropObjects()
	for _, n := range program.IR.Nodes {
		if n.Op == ir.Call && program.IR.Funcs[n.Aux].Refusal != nil {
			return nil, program.IR.Funcs[n.Aux].Refusal
		}
	}
	return program, nil
}

// String lists the program's nodes.
func (p *Program) String() string {
	return p.IR.Format(func(id int) string {
		if constant := p.constants.constant(id); constant != nil {
			return builtins.Brief(constant)
		}
		return "object"
	})
}

// Bytes estimates the memory that p keeps. A short program may keep much, if it picks from a long table.
func (p *Program) Bytes() int {
	const perNode, perSymbol, perEntry = 64, 64, 8
	bytes := perNode*len(p.IR.Nodes) + perSymbol*len(p.constants.byID) + p.constants.textBytes
	for _, table := range p.IR.Tables {
		bytes += perEntry * len(table.Entries)
	}
	for _, list := range p.IR.Lists {
		bytes += perEntry * len(list.Items)
	}
	return bytes
}

// KeySite returns the site that an [ir.UnknownKey] node numbers.
func (p *Program) KeySite(number int) KeySite { return p.keySites[number] }

// An Env holds what a program's boxed ids stand for on one goroutine, where trials may make new strings.
// It is the [ir.Env] of the program's functions.
type Env struct {
	symbols *symbolTable
	owned   bool // whether symbols is a copy yet
}

// NewEnv returns an environment for one engine to run p in.
func (p *Program) NewEnv() *Env { return &Env{symbols: p.constants} }

// own returns a table that may be added to.
func (e *Env) own() *symbolTable {
	if !e.owned {
		e.symbols, e.owned = e.symbols.clone(), true
	}
	return e.symbols
}

// Value returns the constant that a Number of the program stands for.
func (e *Env) Value(x float64, isInt bool) starlark.Value { return e.symbols.decode(x, isInt) }

// Point returns an item of a list that is an output as a column holds it, with NaN for None.
// It reports false for anything but that, a finite number or a bool.
func (e *Env) Point(item float64) (float64, model.Kind, bool) {
	if !math.IsNaN(item) {
		return item + 0, model.Number, !math.IsInf(item, 0)
	}
	switch ir.Unbox(item) {
	case ranges.FalseID:
		return 0, model.Rate, true
	case ranges.TrueID:
		return 1, model.Rate, true
	}
	return math.NaN(), model.Number, ir.Unbox(item) == ranges.NoneID
}

// Label returns the string that a label's output stands for, or false if the trial had none.
func (e *Env) Label(output float64) (string, bool) {
	if !math.IsNaN(output) {
		return "", false
	}
	return string(e.Value(output, false).(starlark.String)), true
}
