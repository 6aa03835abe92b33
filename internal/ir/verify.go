package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Verify checks a program's types and nesting, and that each value is defined where it is read.
func Verify(p *Program) error {
	if len(p.Nodes) <= int(Root) || p.Nodes[Root].Op != Start {
		return errors.New("the program does not begin with start")
	}
	c := &verifier{Program: p, scopeOf: make([]Value, len(p.Nodes)), scopes: []Value{None}}
	for c.at = Root + 1; int(c.at) < len(p.Nodes); c.at++ {
		if err := c.node(&p.Nodes[c.at]); err != nil {
			return fmt.Errorf("v%d (%s): %w", c.at, p.Nodes[c.at].Op, err)
		}
	}
	if len(c.scopes) > 1 {
		return fmt.Errorf("v%d is never ended", c.scopes[len(c.scopes)-1])
	}
	for _, out := range p.Outputs {
		if err := c.read(out.Value, Number); err != nil {
			return fmt.Errorf("output %s: %w", out.Name, err)
		}
	}
	return nil
}

type verifier struct {
	*Program
	at      Value
	scopeOf []Value // for each node, the If or Loop that holds it
	scopes  []Value // those now open, outermost first
	ended   Value   // the one that was closed last
}

func (c *verifier) node(n *Node) error {
	c.scopeOf[c.at] = c.scopes[len(c.scopes)-1]
	switch {
	case n.Op >= opCount || n.Op == Start:
		return errors.New("there is no such operation here")
	case c.at < c.Body && n.Op.has(stateful):
		return errors.New("it cannot be in the prologue")
	case n.Op.has(guarded) != (n.Guard != None):
		return errors.New("it has a guard that it should not have, or lacks one")
	}
	return errors.Join(c.resultType(n), c.aux(n), c.inputs(n), c.structure(n))
}

func (c *verifier) resultType(n *Node) error {
	want := operations[n.Op].result
	if n.Type == want || want == alike && (n.Type == Number || n.Type == Bool) {
		return nil
	}
	return errors.New("its result has the wrong type")
}

func (c *verifier) aux(n *Node) error {
	first, count := 0, 1
	switch {
	case n.Op.IsRoll():
		first, count = int(Expanded), len(c.Streams)
	case n.Op == Uniform:
		count = len(c.Uniforms)
	case n.Op == Lookup:
		count = len(c.Tables)
	case n.Op == Call:
		count = len(c.Funcs)
	case n.Op == Fill:
		count = len(c.Lists)
	case n.Op == Tick || n.Op == UnknownKey:
		return nil
	case n.IsField():
		if !n.B.IsConstant() || c.Constant(n.B) < 0 {
			return errors.New("a field's index must be a constant from 0 up")
		}
		return nil
	}
	if int(n.Aux) < first || int(n.Aux) >= count {
		return fmt.Errorf("it refers to entry %d of %d", n.Aux, count)
	}
	return nil
}

func (c *verifier) inputs(n *Node) (err error) {
	for i, v := range [...]Value{n.A, n.B, n.C, n.D} {
		want := operations[n.Op].operands[i]
		if want == alike {
			want = n.Type
		}
		switch {
		case i == 0 && (n.Op == Result || n.Op == Last), i == 1 && n.Op == Carry:
			// These read across the edge of a scope, which structure checks.
		case i == 1 && n.Op == Result && v == None:
		case want == Void && v != None:
			err = errors.Join(err, errors.New("it has an operand too many"))
		case want != Void:
			err = errors.Join(err, c.read(v, want))
		}
	}
	for _, v := range c.Args[n.Args] {
		err = errors.Join(err, c.read(v, Number))
	}
	if n.Guard != None {
		err = errors.Join(err, c.read(n.Guard, Bool))
	}
	return err
}

// read checks that v has a type, and can be read here.
func (c *verifier) read(v Value, want Type) error {
	switch {
	case v == None || v >= c.at || int(-v) > len(c.Constants):
		return fmt.Errorf("v%d is not defined", v)
	case c.TypeOf(v) != want:
		return fmt.Errorf("v%d has the wrong type", v)
	case v.IsConstant():
		return nil
	}
	for scope := c.scopeOf[v]; !c.isOpen(scope); scope = c.scopeOf[scope] {
		if c.Closed || c.Nodes[scope].Op == Loop {
			return fmt.Errorf("v%d is read outside v%d, which defines it", v, scope)
		}
	}
	return nil
}

func (c *verifier) isOpen(scope Value) bool {
	_, open := slices.BinarySearch(c.scopes, scope)
	return open
}

func (c *verifier) structure(n *Node) error {
	before := c.Nodes[c.at-1].Op
	switch n.Op {
	case If:
		c.scopes = append(c.scopes, c.at)
	case Loop:
		c.scopes = append(c.scopes, c.at)
		if next := int(c.at) + 1; next == len(c.Nodes) || c.Nodes[next].Op != Carry || c.Nodes[next].Type != Bool {
			return errors.New("the guard of its passes must follow")
		}
	case Carry:
		if before != Loop && before != Carry {
			return errors.New("it must follow its loop")
		}
	case EndIf:
		return c.end(If)
	case EndLoop:
		return errors.Join(c.nextPass(), c.end(Loop))
	case Result:
		if !c.Closed || before != EndIf && before != Result {
			return errors.New("it must follow the end of a closed branch")
		}
		return c.leaves(n)
	case Last:
		if before != EndLoop && before != Last || n.A <= None || c.Nodes[n.A].Op != Carry {
			return errors.New("it must follow the end of a loop, and read a carry")
		}
		return c.leaves(n)
	}
	return nil
}

func (c *verifier) end(begin Op) error {
	c.ended = c.scopes[len(c.scopes)-1]
	if c.Nodes[c.ended].Op != begin {
		return fmt.Errorf("no %s is open", begin)
	}
	c.scopes = c.scopes[:len(c.scopes)-1]
	return nil
}

// nextPass checks what the innermost loop's variables become.
func (c *verifier) nextPass() (err error) {
	for v := c.scopes[len(c.scopes)-1] + 1; c.Nodes[v].Op == Carry; v++ {
		if carried := &c.Nodes[v]; carried.B != None {
			err = errors.Join(err, c.read(carried.B, carried.Type))
		}
	}
	return err
}

// leaves checks that n takes its value out of the scope that has just ended.
func (c *verifier) leaves(n *Node) error {
	if n.A <= None || n.A >= c.at || c.scopeOf[n.A] != c.ended || c.TypeOf(n.A) != n.Type {
		return fmt.Errorf("v%d is not a value of its type from v%d", n.A, c.ended)
	}
	return nil
}
