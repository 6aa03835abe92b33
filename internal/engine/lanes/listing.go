package lanes

import (
	"fmt"
	"math"
	"strings"
)

var opNames = strings.Fields(`none add sub mul div min max floorDiv floorMul addBits floor ceil trunc roundEven sqrt abs move
	less lessEq equal same sameTag and andNot or mergeMask drawUnit drawChance drawInt drawBits
	check jump jumpIfNone repeat repeatMain halt lookup call new length load loadWhole find store push insert remove extend shuffle sort fill`)

// String lists the program's instructions, for those who tune the compiler.
// Columns are c0, c1, …; a word is its first value if that is not 0, and otherwise w0, w1, ….
func (p *Program) String() string {
	operand := func(offset int32) string {
		if first := int32(len(p.words) * 8); offset >= first {
			return fmt.Sprint("c", (offset-first)/columnBytes)
		}
		if word := p.words[offset/8]; word != 0 {
			return fmt.Sprint(math.Float64frombits(word))
		}
		return fmt.Sprint("w", offset/8)
	}
	var text strings.Builder
	for i, in := range p.code {
		fmt.Fprintf(&text, "%5d %-10s", i, opNames[in.op])
		switch {
		case in.op >= jump && in.op < halt:
			fmt.Fprintf(&text, " to %d", i+int(in.b))
		case in.op == lookup || in.op == call || in.op == fill:
			fmt.Fprintf(&text, " %s %s #%d", operand(in.dst), operand(in.a), in.b)
		default:
			fmt.Fprintf(&text, " %s %s %s %s", operand(in.dst), operand(in.a), operand(in.b), operand(in.c))
		}
		fmt.Fprintf(&text, " ?%s\n", operand(in.m))
	}
	return text.String()
}
