package exact

import (
	"math"

	"github.com/swingset/swingset/internal/ir"
)

// A machine plays code from one state to the next: it makes one roll, and runs on until it needs another.
type machine struct {
	*code
	*solver
	heap heap

	// outcomes are those of the state's roll, once the machine has got to it, and taken is the one to follow.
	outcomes []outcome
	taken    int
	rolled   bool
	// roundings bounds those that an outcome's probability has been through, for each instruction that has begun a state.
	roundings []int
	began     int32
	isBlurred bool // a uniform was cut at a place that is itself rounded

	labels  labels
	label   int32 // of what the present edge has counted and reported
	saved   []float64
	scratch []float64
	buffer  []outcome
}

// maxQuietPasses is how many passes are made with no roll before there is a state, so that a loop that never rolls is seen to repeat.
const maxQuietPasses = 1 << 10

// take follows one of the outcomes, which are listed only for the first that is followed. At a second roll it
// stops the machine. The new state will run the same instruction, so that must have changed nothing yet.
func (m *machine) take(list func() []outcome) outcome {
	if m.rolled {
		return outcome{ending: ending{fate: rolling}}
	}
	if m.outcomes == nil {
		m.outcomes = list()
	}
	m.rolled = true
	return m.outcomes[m.taken]
}

// allow notes that the present state's outcomes may have been through so many roundings.
func (m *machine) allow(roundings int) { m.roundings[m.began] = max(m.roundings[m.began], roundings) }

// takeFrom is take for outcomes that are at hand. A sole one needs no state.
func (m *machine) takeFrom(all []outcome) outcome {
	if len(all) == 1 {
		return all[0]
	}
	return m.take(func() []outcome { return all })
}

// run plays from an instruction, and returns where and why it stopped.
func (m *machine) run(pc int32) (int32, ending) {
	r, instructions := m.registers, m.instructions
	steps, passes := 0, 0
	for ; ; pc++ {
		in := &instructions[pc]
		steps++
		a, b := r[in.a], r[in.b]
		op := in.op
		if in.pauses && steps > pauseEvery/2 {
			m.work += steps * costOfInstruction
			return pc, ending{fate: pausing}
		}
		if r[in.guard] == 0 {
			r[in.to] = either(op == opChecked, a, 0)
			continue
		}
		if in.readsUniform {
			op = ir.Nop
		}
		switch op {
		case ir.Add:
			r[in.to] = a + b
		case ir.Sub:
			r[in.to] = a - b
		case ir.Mul, ir.And:
			r[in.to] = a * b
		case ir.Min:
			r[in.to] = either(a < b, a, b)
		case ir.Max, ir.Or:
			r[in.to] = either(a > b, a, b)
		case ir.Less:
			r[in.to] = truth(a < b)
		case ir.LessEq:
			r[in.to] = truth(a <= b)
		case ir.Equal:
			r[in.to] = truth(a == b)
		case ir.Same:
			r[in.to] = truth(math.Float64bits(a) == math.Float64bits(b))
		case ir.AndNot:
			r[in.to] = truth(a > b)
		case ir.Merge:
			r[in.to] = either(a != 0, b, r[in.c])
		case opCount:
			m.label = m.labels.extend(m.label, event{counts, int32(in.node.aux), 0, math.Float64bits(a)})
		case opEnter:
			m.move(in, a != 0)
			if a == 0 {
				pc = in.jump
			}
		case opRepeat:
			m.move(in, a != 0)
			if a == 0 {
				continue
			}
			pc = in.jump
			passes++
			if passes == maxQuietPasses {
				m.work += steps * costOfInstruction
				return pc + 1, ending{fate: pausing}
			}
		default:
			result := m.step(pc, in, a, b)
			if result.fate != goesOn {
				m.work += steps * costOfInstruction
				if result.at == ir.None {
					result.at = in.node.at
				}
				return pc, result.ending
			}
			r[in.to] = result.value
		}
	}
}

// move makes a loop's copies, all at once.
func (m *machine) move(in *instruction, onward bool) {
	moves := in.outward
	if onward {
		moves = in.onward
	}
	values := m.scratch[:0]
	for _, one := range moves {
		values = append(values, m.registers[one.from])
	}
	for i, one := range moves {
		m.registers[one.to] = values[i]
	}
	m.scratch = values
	m.work += len(moves) * costOfInstruction
}
