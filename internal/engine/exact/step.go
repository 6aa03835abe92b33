package exact

import (
	"math"

	"github.com/swingset/swingset/internal/ir"
)

// step runs an instruction that is not among the commonest.
func (m *machine) step(pc int32, in *instruction, a, b float64) outcome {
	if in.readsUniform && m.hasUniformOperand(in) {
		return m.useUniform(in, a, b)
	}
	switch in.op {
	case opFinish:
		return stop(finished)
	case ir.Trap:
		return stop(trapped)
	case opDoubt:
		panic(doubt{ir.Value(in.node.aux)})
	case ir.TooDeep:
		return stop(tooLarge)
	case ir.Check, opChecked:
		if b <= a && a <= m.registers[in.c] {
			return value(a)
		}
		if (in.op == opChecked || in.node.aux == overflow) && isFinite(a) {
			return stop(tooLarge)
		}
		return stop(trapped)
	case ir.UnknownKey:
		m.noteKey(Key{in.node.aux, a, b != 0}, in.node.at)
		return value(0)
	case ir.Lookup:
		return value(m.program.Tables[in.node.aux].At(a))
	case ir.Call:
		return m.call(in)
	case opReport:
		m.label = m.labels.extend(m.label, event{reports, int32(in.node.aux), 0, math.Float64bits(a)})
		return value(0)
	case opStart:
		starts := m.startOf(in.node.pool, m.operands(in))
		m.allow(in.node.pool.size * in.node.pool.roundings)
		return m.takeFrom(starts)
	case opRank:
		return m.rank(in, a)
	case opFace:
		return value(in.node.pool.faceAt(a).value)
	case ir.Unit:
		return value(m.heap.newUniform(in.node.at))
	case ir.Chance, ir.Range, ir.Dice, ir.Weighted, ir.Binomial, ir.Normal, opDraw:
		return m.roll(in, a, b)
	case opReveal, ir.Deck, ir.Card:
		return m.useDeck(pc, in, a, b)
	case opReportItems, ir.Unorder:
	default:
		if eval := in.op.Eval(); eval != nil {
			return value(eval(a, b))
		}
	}
	return m.useList(pc, in, a, b)
}

func (m *machine) operands(in *instruction) []float64 {
	m.scratch = m.scratch[:0]
	for _, r := range in.in {
		m.scratch = append(m.scratch, m.registers[r])
	}
	return m.scratch
}

func (m *machine) call(in *instruction) outcome {
	number := in.node.aux
	if m.funcs[number] == nil {
		m.funcs[number] = m.program.Funcs[number].Bind(m.cell.Env)
	}
	m.work += costOfCall
	result, ok := m.funcs[number](m.operands(in))
	if !ok {
		return stop(trapped)
	}
	return value(result)
}
