package ir

import (
	"fmt"
	"testing"
)

// A Pass makes a program that means the same as the one that it is given. It may return that very one.
type Pass struct {
	Name string
	run  func(*Program) *Program
}

// The passes.
var (
	// DropDead removes what cannot affect the outputs.
	DropDead = Pass{"drop-dead", dropDead}
	// ReuseLoads reads the heap once where it would be read again to no purpose.
	ReuseLoads = Pass{"reuse-loads", reuseLoads}
	// DropZeroFixes removes PositiveZero where nothing can see the sign of a zero.
	DropZeroFixes = Pass{"drop-zero-fixes", dropZeroFixes}
	// MergeTicks adds up the ticks under one guard that no loop separates.
	MergeTicks = Pass{"merge-ticks", mergeTicks}
	// HoistUniforms moves into the prologue what is the same in every trial of a cell.
	HoistUniforms = Pass{"hoist-uniforms", hoistUniforms}
	// ExpandRolls leaves no rolls but Unit, Expand, a Chance that is a constant inside (0, 1),
	// and a Range whose operands are fixed. It belongs after HoistUniforms.
	ExpandRolls = Pass{"expand-rolls", expandRolls}
	// HoistInvariants works out before a loop what is the same in all its passes.
	HoistInvariants = Pass{"hoist-invariants", hoistInvariants}
	// CloseBranches gives branches their results. It comes last.
	CloseBranches = Pass{"close-branches", closeBranches}
)

// Simplify lists the passes that serve every engine, in order.
var Simplify = []Pass{ReuseLoads, DropDead, DropZeroFixes, MergeTicks, HoistUniforms}

// Run applies passes in turn. In tests it verifies the program before the first and after each.
func Run(p *Program, passes ...Pass) *Program {
	verifyInTests(p, "building")
	for _, pass := range passes {
		p = pass.run(p)
		verifyInTests(p, pass.Name)
	}
	return p
}

func verifyInTests(p *Program, after string) {
	if !testing.Testing() {
		return
	}
	if err := Verify(p); err != nil {
		panic(fmt.Sprintf("ir: after %s: %v", after, err))
	}
}

// A rewriter builds one program from another, node by node.
type rewriter struct {
	*Builder
	from    *Program
	renamed []Value   // for each old node, its value in the new program
	carries [][]Value // the old Carry nodes of each open loop
}

func newRewriter(from *Program) *rewriter {
	r := &rewriter{Builder: newBuilder(from.Pools, len(from.Nodes)+16), from: from, renamed: make([]Value, len(from.Nodes))}
	r.renamed[Root] = Root
	return r
}

// rewrite returns the program that visit builds, when it is shown each node in order.
func (r *rewriter) rewrite(visit func(v Value, n *Node)) *Program {
	for v := Root + 1; int(v) < len(r.from.Nodes); v++ {
		r.place = r.from.placeOf[v]
		visit(v, &r.from.Nodes[v])
		if v+1 == r.from.Body {
			r.program.Body = Value(r.Len())
		}
	}
	outputs := make([]Output, len(r.from.Outputs))
	for i, out := range r.from.Outputs {
		outputs[i] = Output{out.Name, r.rename(out.Value), out.IsList}
	}
	return r.Finish(outputs...)
}

func (r *rewriter) rename(v Value) Value {
	if v <= None {
		return v
	}
	return r.renamed[v]
}

// translated returns n with its inputs renamed.
func (r *rewriter) translated(n Node, rename func(Value) Value) Node {
	n.A = rename(n.A)
	n.B = rename(n.B)
	n.C = rename(n.C)
	n.D = rename(n.D)
	n.Guard = rename(n.Guard)
	if n.Args != 0 {
		args := make([]Value, len(r.from.Args[n.Args]))
		for i, arg := range r.from.Args[n.Args] {
			args[i] = rename(arg)
		}
		n.Args = r.args(args)
	}
	return n
}

// keep copies an old node.
func (r *rewriter) keep(v Value) {
	n := r.from.Nodes[v]
	innermost := len(r.carries) - 1
	switch n.Op {
	case Loop:
		r.carries = append(r.carries, nil)
	case Carry:
		r.carries[innermost] = append(r.carries[innermost], v)
	case EndLoop:
		// Only now do the values for the next pass have their names.
		for _, carried := range r.carries[innermost] {
			r.Next(r.renamed[carried], r.rename(r.from.Nodes[carried].B))
		}
		r.carries = r.carries[:innermost]
	}
	r.renamed[v] = r.emit(r.translated(n, r.rename))
}

// contains reports whether some node passes the test.
func (p *Program) contains(test func(*Node) bool) bool {
	for i := range p.Nodes {
		if test(&p.Nodes[i]) {
			return true
		}
	}
	return false
}
