package lanes

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/swingset/swingset/internal/ir"
)

type column = [Width]float64

// fuelPerLook is the number of loop passes between looks at the step limit and the context.
const fuelPerLook = 512

// maxUncountedPasses bounds the loops that count no steps. Past it, the trials in the machine are trapped.
const maxUncountedPasses = 1 << 22

// ErrNeedsExactLimit says that a trial ran for too long for a program that does not count its passes.
var ErrNeedsExactLimit = errors.New("lanes: a trial may be near the step limit")

// A Machine runs programs on one goroutine, keeping its memory between them.
type Machine struct {
	program   *Program
	env       ir.Env
	prologue  *ir.Evaluator
	funcs     []ir.Apply // for each of the program's calls, once it has been made
	entry     int
	memory    []uint64
	base      int32 // offset of the first column
	arenas    [Width]arena
	args      []float64
	sortables []sortable

	position   [Width]int // of each lane's trial in the batch
	exceptions Exceptions
	unfinished uint64 // lanes stopped at the step limit
	watched    uint64
	watchedFor int // passes
}

// Load makes p the program that Run runs, with env for its functions. A call of Enter must follow.
func (m *Machine) Load(p *Program, env ir.Env) {
	// Constants are read as whole columns, so a column's worth of memory must follow the last.
	size := len(p.words) + p.columns*Width
	if len(m.memory) < size {
		m.memory = make([]uint64, size)
	}
	copy(m.memory, p.words)
	m.program, m.base = p, int32(len(p.words)*8)
	m.env = env
	m.prologue = nil
	m.funcs = make([]ir.Apply, len(p.calls))
	m.entry = slices.IndexFunc(p.code, func(in instruction) bool { return in.op == halt }) + 1
}

// Enter takes up the cell that has the given uniforms. It reports false if every trial of it is trapped.
func (m *Machine) Enter(uniforms []float64) bool {
	if len(uniforms) > 0 && !m.runPrologue(uniforms) {
		return false
	}
	_ = m.execute(context.Background(), 0) // spreads words over columns; fails only if the context does
	return true
}

func (m *Machine) runPrologue(uniforms []float64) bool {
	source := m.program.source
	if m.prologue == nil {
		m.prologue = ir.NewEvaluator(source, m.env)
	}
	if !m.prologue.Enter(uniforms) {
		return false
	}
	for _, f := range m.program.fixed {
		bits := math.Float64bits(m.prologue.Get(f.from))
		if source.TypeOf(f.from) == ir.Bool && bits != 0 {
			bits = math.MaxUint64
		}
		*m.word(f.offset) = bits
	}
	return true
}

// A Batch asks for Count consecutive trials.
type Batch struct {
	Seed  uint64
	First int64
	Count int
	// Outputs receives each of the program's outputs, by position in the batch.
	Outputs [][]float64
	// Lists has an entry in place of each output that is a list, whose entry in Outputs is nil.
	Lists []*List
}

// Exceptions lists, in rising order, the positions whose outputs mean nothing.
type Exceptions struct{ Trapped, Unfinished []int }

// Run plays a batch.
func (m *Machine) Run(ctx context.Context, batch Batch) (Exceptions, error) {
	m.exceptions, m.unfinished, m.watched = Exceptions{}, 0, 0
	*m.word(deadOffset) = 0
	*m.word(runawayOffset) = 0
	*m.word(fuelOffset) = fuelPerLook
	for _, list := range batch.Lists {
		if list != nil {
			list.Reset(batch.Count)
		}
	}
	run := m.runWithRefills
	if m.program.patience == 0 {
		run = m.runInStep
	}
	err := run(ctx, batch, mix(batch.Seed)+uint64(batch.First-1)*gamma) // one draw before the first trial's key
	slices.Sort(m.exceptions.Trapped)
	slices.Sort(m.exceptions.Unfinished)
	return m.exceptions, err
}

// runInStep plays a program with no loop, in which lane k always holds the k-th of Width trials.
func (m *Machine) runInStep(ctx context.Context, batch Batch, origin uint64) error {
	m.fill(math.MaxUint64, origin, 0, Width)
	for first := 0; first < batch.Count; first += Width {
		count := min(Width, batch.Count-first)
		lanes := uint64(math.MaxUint64) >> (Width - count)
		*m.word(freshOffset), *m.word(occupiedOffset) = lanes, lanes
		m.clearHeap(lanes)
		if err := m.execute(ctx, m.entry); err != nil {
			return err
		}
		for i, out := range batch.Outputs {
			if out != nil {
				copy(out[first:first+count], m.column(m.program.outputs[i])[:])
			}
		}
		m.copyLists(batch, lanes, first)
		m.retire(lanes, first)
	}
	return ctx.Err()
}

// runWithRefills plays a program that comes back from its main loop when enough lanes are idle.
func (m *Machine) runWithRefills(ctx context.Context, batch Batch, origin uint64) error {
	var occupied uint64
	for next := 0; next < batch.Count || occupied != 0; {
		fresh := m.fill(^occupied, origin, next, batch.Count)
		next += bits.OnesCount64(fresh)
		occupied |= fresh
		*m.word(freshOffset), *m.word(occupiedOffset) = fresh, occupied
		*m.word(patienceOffset) = uint64(m.program.patience)
		if next == batch.Count {
			*m.word(patienceOffset) = math.MaxInt64
		}
		m.clearHeap(fresh)
		if err := m.execute(ctx, m.entry); err != nil {
			return err
		}
		done := *m.word(doneOffset)
		for i, out := range batch.Outputs {
			values := m.column(m.program.outputs[i])
			for rest := done; rest != 0 && out != nil; rest &= rest - 1 {
				lane := lowest(rest)
				out[m.position[lane]] = values[lane]
			}
		}
		m.copyLists(batch, done, 0)
		m.retire(done, 0)
		occupied &^= done
	}
	return nil
}

// fill starts the trials from position next on in the idle lanes, and returns the lanes that it used.
func (m *Machine) fill(idle, origin uint64, next, count int) (fresh uint64) {
	trials := m.bits(m.fixed(trialOffset))
	state, rest := origin+uint64(next)*gamma, idle
	for ; rest != 0 && next < count; rest &= rest - 1 {
		lane := lowest(rest)
		m.position[lane], trials[lane] = next, state
		next, state = next+1, state+gamma
	}
	return idle &^ rest
}

func (m *Machine) clearHeap(lanes uint64) {
	for ; lanes != 0 && m.program.usesHeap; lanes &= lanes - 1 {
		lane := lowest(lanes)
		m.arenas[lane].release(lane)
	}
}

// retire notes which of the finished lanes were trapped or passed the step limit.
func (m *Machine) retire(done uint64, offset int) {
	dead := m.word(deadOffset)
	m.unfinished |= done & *m.word(runawayOffset) &^ *dead
	for rest := done & (*dead | m.unfinished); rest != 0; rest &= rest - 1 {
		if lane := lowest(rest); m.unfinished>>lane&1 != 0 {
			m.exceptions.Unfinished = append(m.exceptions.Unfinished, offset+m.position[lane])
		} else {
			m.exceptions.Trapped = append(m.exceptions.Trapped, offset+m.position[lane])
		}
	}
	*dead &^= done
	m.unfinished &^= done
	m.watched &^= done
}

// overstayed reports whether some trial may have been here for longer than the program allows.
// It watches one generation of trials at a time, so none stays for more than two watches.
func (m *Machine) overstayed() bool {
	if m.watched == 0 {
		m.watched, m.watchedFor = *m.word(occupiedOffset), 0
	}
	m.watchedFor += fuelPerLook
	return m.program.stay != 0 && 2*(m.watchedFor+fuelPerLook) > m.program.stay
}

// stopRunaways kills the lanes that are past the step limit.
func (m *Machine) stopRunaways() {
	if !m.program.counts {
		return
	}
	steps := m.column(m.fixed(stepsOffset))
	dead := m.word(deadOffset)
	m.unfinished |= *m.word(occupiedOffset) &^ *dead & where(func(lane int) bool { return steps[lane] > m.program.maxSteps })
	*dead |= m.unfinished
}

// execute runs from pc to the next halt.
func (m *Machine) execute(ctx context.Context, pc int) error {
	for passes := 0.0; ; {
		in := &m.program.code[pc]
		if in.op == halt {
			return nil
		}
		if fuel := m.word(fuelOffset); int64(*fuel) <= 0 {
			*fuel = fuelPerLook
			if m.overstayed() {
				return ErrNeedsExactLimit
			}
			m.stopRunaways()
			passes += fuelPerLook
			if passes > Width*m.program.maxSteps+maxUncountedPasses {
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
