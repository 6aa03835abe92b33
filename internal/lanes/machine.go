package lanes

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

type column = [Width]float64

// fuelPerLook is the number of loop passes between looks at the step limit and the context.
const fuelPerLook = 512

// maxUncountedPasses bounds the loops that count no steps. Past it, the trials in the machine are trapped.
const maxUncountedPasses = 1 << 22

// A Machine runs programs on one goroutine, keeping its memory between them.
type Machine struct {
	kernels Kernels
	program *Program
	code    []instruction
	entry   int
	buffer  []uint64
	memory  []uint64 // buffer from its first 64-byte boundary
	base    int32    // offset of the first column
	heap    heap
	args    []float64

	maxSteps   float64
	unfinished uint64 // lanes stopped at the step limit
}

// NewMachine returns a machine that uses the given kernels, which must be available.
func NewMachine(k Kernels) *Machine { return &Machine{kernels: k} }

// Load makes p the program that Run runs.
func (m *Machine) Load(p *Program) {
	// Constants are read as whole columns, so a column's worth of memory must follow the last.
	size := len(p.words) + p.columns*Width
	if len(m.memory) < size {
		m.buffer = make([]uint64, size+8)
		m.memory = m.buffer[-uintptr(unsafe.Pointer(&m.buffer[0]))%64/8:]
	}
	copy(m.memory, p.words)
	m.program, m.base = p, int32(len(p.words)*8)
	m.code = append(m.code[:0], p.code...)
	m.kernels.bind(m.code)
	m.entry = slices.IndexFunc(m.code, func(in instruction) bool { return in.op == halt }) + 1
	_ = m.execute(context.Background(), 0) // spreads constants; fails only if the context does
}

// A Batch asks for Count consecutive trials.
type Batch struct {
	Seed     uint64
	First    int64
	Count    int
	MaxSteps int
	// Outputs receives each of the program's outputs, by position in the batch.
	Outputs [][]float64
}

// Exceptions lists, in rising order, the positions whose outputs mean nothing.
type Exceptions struct{ Trapped, Unfinished []int }

// Run plays a batch.
func (m *Machine) Run(ctx context.Context, batch Batch) (Exceptions, error) {
	var (
		exceptions Exceptions
		position   [Width]int
		occupied   uint64
	)
	m.maxSteps, m.unfinished = float64(batch.MaxSteps), 0
	*m.word(deadOffset), *m.word(fuelOffset) = 0, fuelPerLook
	origin := mix(batch.Seed) + uint64(batch.First-1)*gamma // one draw before the first trial's key
	for next := 0; next < batch.Count || occupied != 0; {
		inOrder := occupied == 0
		fresh := m.fill(^occupied, origin, next, batch.Count, &position)
		first := next
		next += bits.OnesCount64(fresh)
		occupied |= fresh
		*m.word(freshOffset), *m.word(occupiedOffset) = fresh, occupied
		*m.word(patienceOffset) = uint64(m.program.patience)
		if next == batch.Count {
			*m.word(patienceOffset) = math.MaxInt64
		}
		if err := m.execute(ctx, m.entry); err != nil {
			return exceptions, err
		}
		done := *m.word(doneOffset)
		for i, out := range batch.Outputs {
			values := m.column(m.program.outputs[i])
			if inOrder && done == occupied {
				copy(out[first:next], values[:])
				continue
			}
			for rest := done; rest != 0; rest &= rest - 1 {
				lane := lowest(rest)
				out[position[lane]] = values[lane]
			}
		}
		m.retire(done, &position, &exceptions)
		occupied &^= done
	}
	slices.Sort(exceptions.Trapped)
	slices.Sort(exceptions.Unfinished)
	return exceptions, nil
}

// fill starts the trials from position next on in the idle lanes, and returns the lanes that it used.
func (m *Machine) fill(idle, origin uint64, next, count int, position *[Width]int) (fresh uint64) {
	trials := m.bits(m.fixed(trialOffset))
	state := origin + uint64(next)*gamma
	if idle == math.MaxUint64 && count-next >= Width {
		for lane := range Width {
			position[lane], trials[lane] = next+lane, state
			state += gamma
		}
		fresh = idle
	} else {
		rest := idle
		for ; rest != 0 && next < count; rest &= rest - 1 {
			lane := lowest(rest)
			position[lane], trials[lane] = next, state
			next, state = next+1, state+gamma
		}
		fresh = idle &^ rest
	}
	m.heap.release(fresh)
	return fresh
}

// retire notes which of the finished lanes were trapped or passed the step limit.
func (m *Machine) retire(done uint64, position *[Width]int, exceptions *Exceptions) {
	m.stopRunaways(done)
	dead := m.word(deadOffset)
	for rest := done & *dead; rest != 0; rest &= rest - 1 {
		if lane := lowest(rest); m.unfinished>>lane&1 != 0 {
			exceptions.Unfinished = append(exceptions.Unfinished, position[lane])
		} else {
			exceptions.Trapped = append(exceptions.Trapped, position[lane])
		}
	}
	*dead &^= done
	m.unfinished &^= done
}

// stopRunaways kills those of the lanes that are past the step limit.
func (m *Machine) stopRunaways(among uint64) {
	if !m.program.counts {
		return
	}
	steps, dead := m.column(m.fixed(stepsOffset)), m.word(deadOffset)
	for rest := among &^ *dead; rest != 0; rest &= rest - 1 {
		if lane := lowest(rest); steps[lane] > m.maxSteps {
			m.unfinished |= 1 << lane
		}
	}
	*dead |= m.unfinished
}

// execute runs from pc to the next halt. The assembly kernels jump from one to
// the next, and come back for what only Go does.
func (m *Machine) execute(ctx context.Context, pc int) error {
	for passes := 0.0; ; {
		if m.code[pc].kernel != 0 {
			pc += int(enter(&m.code[pc], &m.memory[0]) / int64(instructionBytes))
		}
		in := &m.code[pc]
		if in.op == halt {
			return nil
		}
		if fuel := m.word(fuelOffset); int64(*fuel) <= 0 {
			*fuel = fuelPerLook
			m.stopRunaways(*m.word(occupiedOffset))
			if passes += fuelPerLook; passes > Width*m.maxSteps+maxUncountedPasses {
				*m.word(deadOffset) |= *m.word(occupiedOffset)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		pc += m.step(in)
	}
}

func lowest(mask uint64) int { return bits.TrailingZeros64(mask) & (Width - 1) }

func (m *Machine) fixed(offset int32) int32 { return offset - columnFlag + m.base }

func (m *Machine) word(offset int32) *uint64 { return &m.memory[offset/8] }

func (m *Machine) bits(offset int32) *[Width]uint64 { return (*[Width]uint64)(m.memory[offset/8:]) }

func (m *Machine) column(offset int32) *column { return (*column)(unsafe.Pointer(m.bits(offset))) }

// operand returns a column or a constant, to be read as values[lane&stride].
func (m *Machine) operand(offset int32) (values *column, stride int) {
	if offset >= m.base {
		stride = Width - 1
	}
	return m.column(offset), stride
}
