package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A lumper finds the cards that a plan cannot tell apart, so that a bag holds them as copies of
// one. If all that is ever asked of a card is whether it is an ace, a deck has two kinds of card.
// It does the same for all that is stored on the heap.
type lumper struct {
	*solver
	reveals []*node
	// steps work out, in order, what follows from one card alone. The rest of the plan reads only the answers.
	steps, answers []*node
	sought         []float64 // what lists are searched for

	byAnswers map[string]float64
	standIns  map[uint64]float64
}

// maxStandIns bounds the values that are compared. Any more stand for themselves.
const maxStandIns = 1 << 14

// newLumper returns nil if cards are looked at in ways that it cannot follow.
func (s *solver) newLumper(l *layout) *lumper {
	lumps := &lumper{solver: s, byAnswers: map[string]float64{}, standIns: map[uint64]float64{}}
	cardOf := map[*node]*node{} // the reveal that each step follows from
	var follow func(n *node) *node
	follow = func(n *node) *node {
		card, known := cardOf[n]
		if known {
			return card
		}
		isStep := n.op == ir.Lookup || n.op == ir.Merge || n.op < opConstant && n.op.Eval() != nil
		if n.op == opReveal || n.op == ir.Load && !n.mayBeCard {
			card, lumps.reveals = n, append(lumps.reveals, n)
		} else if isStep && !n.readsUniform {
			from := slices.Compact(mapped(slices.DeleteFunc(slices.Clone(n.in), (*node).isConstant), follow))
			if len(from) == 1 && from[0] != nil {
				card, lumps.steps = from[0], append(lumps.steps, n)
			}
		}
		cardOf[n] = card
		return card
	}
	var read []*node
	for _, n := range l.all {
		switch {
		case n.op == ir.Find && n.in[1].isConstant():
			lumps.sought = append(lumps.sought, n.in[1].x)
		case n.op == ir.Find || n.op == ir.Sort || n.op == opReportItems || n.log != nil:
			return nil
		}
		if follow(n) == nil || follow(n) == n {
			n.eachOperand(func(m *node) { read = append(read, m) })
		}
		if n.next != nil {
			read = append(read, n.next)
		}
		if n.body != nil {
			read = append(read, n.body.again)
		}
	}
	isAnswer := map[*node]bool{}
	for _, n := range append(read, l.results...) {
		if follow(n) == n {
			return nil // the card itself is read
		}
		if follow(n) != nil && !isAnswer[n] {
			isAnswer[n], lumps.answers = true, append(lumps.answers, n)
		}
	}
	return lumps
}

// standIn returns the first value that was met with the same answers as x.
func (l *lumper) standIn(x float64) float64 {
	if l == nil || addressOf(x) != 0 || len(l.standIns) > maxStandIns {
		return x
	}
	if known, ok := l.standIns[math.Float64bits(x)]; ok {
		return known
	}
	l.spend(costOfCall * len(l.steps))
	values := map[*node]float64{}
	for _, reveal := range l.reveals {
		values[reveal] = x
	}
	for _, n := range l.steps {
		in := mapped(n.in, func(m *node) float64 { return either(m.isConstant(), m.x, values[m]) })
		switch n.op {
		case ir.Lookup:
			values[n] = l.program.Tables[n.aux].At(in[0])
		case ir.Merge:
			values[n] = either(in[0] != 0, in[1], in[2])
		default:
			values[n] = n.op.Eval()(in[0], in[len(in)-1])
		}
	}
	var answers []byte
	for _, n := range l.answers {
		answers = appendNumber(answers, values[n])
	}
	for _, wanted := range l.sought {
		answers = append(answers, byte(truth(isSame(x, wanted))))
	}
	if _, met := l.byAnswers[string(answers)]; !met {
		l.byAnswers[string(answers)] = x
	}
	l.standIns[math.Float64bits(x)] = l.byAnswers[string(answers)]
	return l.byAnswers[string(answers)]
}
