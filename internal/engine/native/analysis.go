package native

import "github.com/swingset/swingset/internal/ir"

// An analysis is what all the code for a program is made from.
type analysis struct {
	*ir.Program // with its rolls expanded and its branches closed
	maxSteps    int

	end      []ir.Value // for each If and Loop, the node that ends it
	before   []int32    // for each node and for the end, the cost of all earlier ones
	mainLoop ir.Value   // the costliest outer loop, or None
	// isBits marks the Numbers that are ids or addresses, which scalar code keeps among its integers.
	isBits  []bool
	isLocal []bool // see findLocalLists
	// draws says how many draws each stream may give a trial, where 2 stands for more too. With fewer it needs no state.
	draws []int
	// asksForInts has the Aux of each LoadIsInt. If there is any, an item on the heap takes two words.
	asksForInts map[int32]bool

	// ticks has, for each Loop and for Root, the most steps that a pass counts outside the loops within it.
	ticks map[ir.Value]int
	// counts says that a trial may reach the step limit. Unless isExact, a pass is charged
	// all its ticks at once, and the first trial that seems to be late is played again.
	counts, isExact bool

	expands, usesHeap, loopsOverLists, hasLists bool
}

func analyse(source *ir.Program, maxSteps int) *analysis {
	p := shortenGuards(ir.Run(source, ir.ExpandRolls, ir.HoistInvariants, ir.CloseBranches))
	a := &analysis{
		Program:     p,
		maxSteps:    maxSteps,
		end:         make([]ir.Value, len(p.Nodes)),
		before:      make([]int32, len(p.Nodes)+1),
		draws:       make([]int, len(p.Streams)),
		ticks:       map[ir.Value]int{},
		asksForInts: map[int32]bool{},
	}
	var open []ir.Value
	loops := []ir.Value{ir.Root}
	for v := p.Body; int(v) < len(p.Nodes); v++ {
		n := &p.Nodes[v]
		a.before[v+1] = a.before[v] + costOf(n)
		depth := len(loops) - 1
		switch {
		case n.Op == ir.If:
			open = append(open, v)
		case n.Op == ir.Loop:
			open = append(open, v)
			loops = append(loops, v)
		case n.Op == ir.EndIf || n.Op == ir.EndLoop:
			begin := open[len(open)-1]
			a.end[begin], open = v, open[:len(open)-1]
			if n.Op == ir.EndLoop {
				loops = loops[:depth]
				a.noteLoop(begin, depth-1)
			}
		case n.Op == ir.Tick:
			a.ticks[loops[depth]] += int(n.Aux)
			a.counts = a.counts || depth > 0 || a.ticks[ir.Root] > maxSteps
		case n.Op == ir.LoadIsInt:
			a.asksForInts[n.Aux] = true
		case n.Op == ir.New:
			a.usesHeap = true
		case n.Op >= ir.Push && n.Op.UsesHeap():
			a.loopsOverLists = a.loopsOverLists || depth > 0
		case n.Op.IsRoll() && ir.Stream(n.Aux) != ir.Expanded:
			a.draws[n.Aux] = min(a.draws[n.Aux]+1+depth, 2)
			a.expands = a.expands || n.Op == ir.Expand
		}
	}
	for _, out := range p.Outputs {
		a.hasLists = a.hasLists || out.IsList
	}
	a.findBits()
	a.findLocalLists()
	return a
}

func (a *analysis) noteLoop(begin ir.Value, depth int) {
	if depth == 0 && (a.mainLoop == ir.None || a.costWithin(begin) >= a.costWithin(a.mainLoop)) {
		a.mainLoop = begin
	}
}

// costOf estimates a node's time, in simple instructions.
func costOf(n *ir.Node) int32 {
	switch n.Op {
	case ir.Nop, ir.If, ir.EndIf, ir.Result, ir.Carry, ir.Last, ir.EndLoop:
		return 0
	case ir.Div, ir.FloorDiv, ir.Sqrt:
		return 12
	case ir.Check, ir.FloorMul, ir.Floor, ir.Ceil, ir.Trunc, ir.RoundEven:
		return 3
	case ir.Lookup, ir.Loop:
		return 10
	case ir.Call, ir.Mod, ir.Exp, ir.Log, ir.Pow, ir.NormalQuantile:
		return 60
	}
	switch {
	case n.Op.IsRoll():
		return 14
	case n.Op.UsesHeap():
		return 30
	}
	return 1
}

// costWithin returns the cost of running each node of a branch or a loop once.
func (a *analysis) costWithin(begin ir.Value) int {
	return int(a.before[a.end[begin]] - a.before[begin])
}

func (a *analysis) cost() int { return int(a.before[len(a.Nodes)]) }

// following returns the nodes with the given operation that come straight after v.
func (a *analysis) following(v ir.Value, op ir.Op) []ir.Node {
	end := v + 1
	for int(end) < len(a.Nodes) && a.Nodes[end].Op == op {
		end++
	}
	return a.Nodes[v+1 : end]
}
