package compile

// Recursion is inlined like any other call. While no roll decides whether it goes on, it is followed to its
// end. Otherwise it is followed for as long as that is cheap, and the rare trial that goes deeper is trapped.

const (
	maxCalls     = 900 // within each other, which is under the interpreter's limit
	maxFormCalls = 200 // of them, the forms that compare or copy values within values
	minLevels    = 2   // of recursion that depends on rolls
)

// A recursionLimit bounds the levels of one recursion, and the nodes that they take.
type recursionLimit struct{ levels, nodes int }

var (
	tightRecursion = recursionLimit{12, 4000}
	looseRecursion = recursionLimit{150, 60_000}
)

// nesting says how deep a call lies.
type nesting struct {
	calls, forms int
	entry        *path // the trials that make it
	level        int   // the calls of the same function above it that fewer trials have come from
	firstNode    int   // the program's length at the outermost of those calls
}

// nestingOf places a new frame below its caller. It traps the call if that is too deep.
func (c *compiler) nestingOf(f *frame) nesting {
	n := nesting{calls: f.caller.nesting.calls + 1, forms: f.caller.nesting.forms, entry: c.at, firstNode: c.b.Len()}
	if f.isForm() {
		n.forms++
	} else if outer := f.sameFunctionAbove(); outer != nil {
		n.level, n.firstNode = outer.nesting.level, outer.nesting.firstNode
		if outer.nesting.entry != c.at {
			n.level++
		}
	}
	limit := tightRecursion
	if c.request.Cautious {
		limit = looseRecursion
	}
	tooCostly := n.level > limit.levels || c.b.Len()-n.firstNode > limit.nodes || n.calls > maxCalls
	if n.level > minLevels && tooCostly {
		if c.request.Solving {
			c.b.TooDeep(c.at.mask)
		}
		c.fail()
	}
	if n.calls > maxCalls || n.forms > maxFormCalls {
		c.refuse("calls or values are nested too deeply", "flatten them")
	}
	return n
}

// sameFunctionAbove returns the nearest caller that runs f's code, or nil. The library's functions
// serve every part of the rules, so for them it looks no further than the last call that the rules made.
func (f *frame) sameFunctionAbove() *frame {
	for caller := f.caller; caller != nil && (caller.library || !f.library); caller = caller.caller {
		if caller.closure != nil && caller.Function == f.Function {
			return caller
		}
	}
	return nil
}
