package ir

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Format lists the program, a node to a line, under the lines of the rules that the nodes come from.
// Describe, if it is not nil, says what a boxed id stands for.
func (p *Program) Format(describe func(id int) string) string {
	f := &printer{Program: p, describe: describe}
	if p.Body > Root+1 {
		f.text.WriteString("prologue:\n")
		f.nodes(Root+1, p.Body)
	}
	f.text.WriteString("trial:\n")
	f.nodes(p.Body, Value(len(p.Nodes)))
	for _, out := range p.Outputs {
		verb := "report"
		if out.IsList {
			verb = "report_items"
		}
		fmt.Fprintf(&f.text, "  %s %q, %s\n", verb, out.Name, f.value(out.Value))
	}
	return f.text.String()
}

func (p *Program) String() string { return p.Format(nil) }

type printer struct {
	*Program
	describe func(id int) string
	text     strings.Builder
}

func (f *printer) nodes(from, to Value) {
	depth, shown := 1, Place{}
	for v := from; v < to; v++ {
		n := &f.Nodes[v]
		ends := n.Op == EndIf || n.Op == EndLoop
		if ends {
			depth--
		}
		indent := strings.Repeat("  ", depth)
		if place := f.PlaceOf(v); place != shown && place.Line > 0 && !ends && n.Op != Result && n.Op != Last {
			fmt.Fprintf(&f.text, "%s# %s:%d\n", indent, place.File, place.Line)
			shown = place
		}
		if n.Op != Nop {
			f.text.WriteString(indent + f.node(v, n) + "\n")
		}
		if n.Op == If || n.Op == Loop {
			depth++
		}
	}
}

func (f *printer) node(v Value, n *Node) string {
	var operands []string
	for _, operand := range append([]Value{n.A, n.B, n.C, n.D}, f.Args[n.Args]...) {
		if operand != None {
			operands = append(operands, f.value(operand))
		}
	}
	words := []string{n.Op.String(), f.aux(n), strings.Join(operands, ", ")}
	switch {
	case n.Op == If:
		words = append(words, f.value(n.Guard))
	case n.Guard != None && n.Guard != Root && n.Guard != True:
		words = append(words, "when "+f.value(n.Guard))
	}
	line := ""
	if n.Type != Void {
		line = f.value(v) + " ="
	}
	for _, word := range words {
		if word != "" {
			line += " " + word
		}
	}
	return strings.TrimPrefix(line, " ")
}

func (f *printer) aux(n *Node) string {
	switch {
	case n.Op.IsRoll() && Stream(n.Aux) == Expanded:
		return "[expanded]"
	case n.Op.IsRoll():
		return fmt.Sprintf("[stream %d]", n.Aux)
	case n.Op == Uniform:
		return f.Uniforms[n.Aux]
	case n.Op == Tick:
		return fmt.Sprint(n.Aux)
	case n.Op == Call:
		return "[" + f.Funcs[n.Aux].Name + "]"
	case n.Op == Lookup:
		return fmt.Sprintf("[table %d]", n.Aux)
	case n.IsField():
		return fmt.Sprintf("[field %d]", n.Aux)
	case n.Op == Fill:
		return fmt.Sprintf("[%d items]", len(f.Lists[n.Aux].Items))
	}
	return ""
}

func (f *printer) value(v Value) string {
	switch {
	case v == Root:
		return "start"
	case v == True || v == False:
		return strconv.FormatBool(v == True)
	case v > None:
		return fmt.Sprint("v", v)
	}
	x := f.Constant(v)
	switch {
	case x == math.Trunc(x) && math.Abs(x) < 1e9:
		return strconv.FormatFloat(x, 'f', -1, 64)
	case bitsOf(x)&boxTag != boxTag:
		return strconv.FormatFloat(x, 'g', -1, 64)
	case f.describe != nil:
		return f.describe(Unbox(x))
	}
	return fmt.Sprint("#", Unbox(x))
}
