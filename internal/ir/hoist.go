package ir

// hoistUniforms copies into the prologue each node that follows from uniforms and
// constants alone, taking Root to be true there, and has the body read the copies.
// A trap in the prologue traps every trial of the cell.
func hoistUniforms(p *Program) *Program {
	if len(p.Uniforms) == 0 || p.Body != Root+1 {
		return p
	}
	h := &hoister{rewriter: newRewriter(p), hoisted: make([]Value, len(p.Nodes))}
	h.hoisted[Root] = True
	for v := Root + 1; int(v) < len(p.Nodes); v++ {
		h.place = p.placeOf[v]
		h.hoist(v, p.Nodes[v])
	}
	h.program.Body = Value(h.Len())
	return dropDead(h.rewrite(h.translate))
}

type hoister struct {
	*rewriter
	// hoisted holds each old node's copy in the prologue. For a Check of a fixed
	// number whose guard varies, it holds whether the number is in range.
	hoisted []Value
}

func (h *hoister) isFixed(v Value) bool { return v <= None || h.hoisted[v] != None }

func (h *hoister) inPrologue(v Value) Value {
	if v <= None {
		return v
	}
	return h.hoisted[v]
}

func (h *hoister) hoist(v Value, n Node) {
	if n.Op.has(stateful) {
		return
	}
	guard := n.Guard
	n.Guard = None
	fixed := true
	h.from.EachInput(&n, func(input Value) { fixed = fixed && h.isFixed(input) })
	switch {
	case !fixed:
	case h.isFixed(guard):
		n.Guard = guard
		h.hoisted[v] = h.emit(h.translated(n, h.inPrologue))
	case canSpeculate(n.Op):
		n.Guard = True
		h.hoisted[v] = h.emit(h.translated(n, h.inPrologue))
	case n.Op == Check:
		x := h.inPrologue(n.A)
		h.hoisted[v] = h.And(h.Binary(LessEq, n.B, x), h.Binary(LessEq, x, n.C))
	}
}

func (h *hoister) translate(v Value, n *Node) {
	switch {
	case h.hoisted[v] == None || h.isGuard(n):
		h.keep(v)
	case n.Op == Check && !h.isFixed(n.Guard):
		h.Trap(h.AndNot(h.rename(n.Guard), h.hoisted[v]))
	default:
		h.renamed[v] = h.hoisted[v]
	}
}

// isGuard reports whether a fixed Bool is built from Root, and so may be a guard. It
// stays in the body too, because an engine counts on guards being false where no trial is.
func (h *hoister) isGuard(n *Node) bool {
	inBody := func(v Value) bool { return !h.program.IsFixed(h.rename(v)) }
	return (n.Op == And || n.Op == AndNot || n.Op == Or) && (inBody(n.A) || inBody(n.B))
}
