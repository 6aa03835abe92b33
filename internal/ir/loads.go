package ir

import "slices"

// An area is a part of the heap that no other overlaps: a field's number, or 0 for all the lists.
type area = int32

func (n *Node) area() area {
	if n.IsField() {
		return n.Aux
	}
	return 0
}

func (n *Node) readsHeap() bool { return n.Op == Length || n.Op == Load || n.Op == LoadIsInt }

func (n *Node) writesHeap() bool { return Store <= n.Op && n.Op <= Sort }

// A question is what a node asks of the heap.
type question struct {
	op            Op
	object, index Value
}

// An answer holds where guard does, until its scope ends or its area is written.
type answer struct{ value, guard, scope Value }

type loadReuser struct {
	*rewriter
	answers map[area]map[question]answer
}

// reuseLoads replaces a read of the heap by an earlier one, or by what was stored, where nothing can have changed it.
func reuseLoads(p *Program) *Program {
	if !p.contains((*Node).readsHeap) {
		return p
	}
	r := &loadReuser{newRewriter(p), map[area]map[question]answer{}}
	written := p.areasWrittenInLoops()
	return r.rewrite(func(v Value, n *Node) {
		switch {
		case n.readsHeap():
			r.read(v, n)
		case n.writesHeap():
			r.write(v, n)
		case !n.Op.has(stateful) && n.Op != Uniform && n.Op != Nop:
			// What is worked out from two reads may now be the same too.
			r.renamed[v] = r.reuse(r.translated(*n, r.rename))
		default:
			for _, changed := range written[v] {
				delete(r.answers, changed)
			}
			r.keep(v)
		}
	})
}

func (r *loadReuser) read(v Value, n *Node) {
	asked, guard := question{n.Op, r.rename(n.A), r.rename(n.B)}, r.rename(n.Guard)
	earlier, known := r.answers[n.area()][asked]
	if known && r.isOpen(earlier.scope) && r.Decide(guard, earlier.guard) == True {
		r.renamed[v] = earlier.value
		return
	}
	r.keep(v)
	r.learn(n, asked, r.renamed[v])
}

func (r *loadReuser) write(v Value, n *Node) {
	r.keep(v)
	delete(r.answers, n.area())
	if !n.IsField() {
		return
	}
	// A fixed number is left to be loaded, since engines take it that an address is never one.
	for op, stored := range map[Op]Value{Load: r.rename(n.C), LoadIsInt: r.rename(n.D)} {
		if r.Sources(stored)&Varies != 0 {
			r.learn(n, question{op, r.rename(n.A), n.B}, stored)
		}
	}
}

func (r *loadReuser) learn(n *Node, asked question, value Value) {
	if r.answers[n.area()] == nil {
		r.answers[n.area()] = map[question]answer{}
	}
	r.answers[n.area()][asked] = answer{value, r.rename(n.Guard), r.scopes[len(r.scopes)-1]}
}

// areasWrittenInLoops lists, for each Loop node, the areas that its passes may change.
func (p *Program) areasWrittenInLoops() map[Value][]area {
	written := map[Value][]area{}
	var loops []Value
	for i := range p.Nodes {
		switch n := &p.Nodes[i]; {
		case n.Op == Loop:
			loops = append(loops, Value(i))
		case n.Op == EndLoop:
			loops = loops[:len(loops)-1]
		case n.writesHeap():
			for _, loop := range loops {
				if !slices.Contains(written[loop], n.area()) {
					written[loop] = append(written[loop], n.area())
				}
			}
		}
	}
	return written
}
