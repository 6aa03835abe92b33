package lir

// A Test is a condition with its operands.
type Test struct {
	Cond Cond
	A, B Reg
}

// If returns the test of a condition on two registers.
func If(cond Cond, a, b Reg) Test { return Test{cond, a, b} }

// Not returns the opposite test.
func (t Test) Not() Test { return Test{t.Cond.Not(), t.A, t.B} }

// Holds returns the test of whether a truth holds in some lane.
func (b *Builder) Holds(truth Reg) Test {
	truth = b.settled(truth)
	if opposite, ok := b.negated(truth); ok && b.KindOf(truth) == Word {
		return Test{Cond: None, A: opposite}
	}
	return Test{Cond: Any, A: truth}
}

func (t Test) instr(op Op, label Label) Instr {
	return Instr{Op: op, Cond: t.Cond, A: t.A, B: t.B, Label: label}
}

// NewLabel returns a label that has yet to be marked.
func (b *Builder) NewLabel() Label {
	b.labels++
	return Label(b.labels - 1)
}

// Mark puts a label here.
func (b *Builder) Mark(label Label) { b.Emit(Instr{Op: Mark, Label: label}) }

// Jump goes forward to a label.
func (b *Builder) Jump(label Label) { b.Emit(Instr{Op: Jump, Label: label}) }

// Branch goes forward to a label if a test holds.
func (b *Builder) Branch(t Test, label Label) { b.Emit(t.instr(Branch, label)) }

// Yield returns to Go with a request.
func (b *Builder) Yield(request int) { b.Emit(Instr{Op: Yield, Imm: int32(request)}) }

// When records code that runs if a test holds.
func (b *Builder) When(t Test, body func()) {
	after := b.NewLabel()
	b.Branch(t.Not(), after)
	b.OpenScope()
	body()
	b.CloseScope()
	b.Mark(after)
}

// rareShare is how often code that is set aside is taken to run.
const rareShare = 1.0 / 512

// Rarely is When for a test that seldom holds.
func (b *Builder) Rarely(t Test, body func()) {
	start := b.NewLabel()
	b.Branch(t, start)
	b.Detour(start, body)
}

// Detour records rare code that is reached by a label, and then goes on from here.
func (b *Builder) Detour(start Label, body func()) {
	after, runs := b.NewLabel(), b.Runs
	b.Runs *= rareShare
	b.Emit(Instr{Op: Aside})
	b.Mark(start)
	b.OpenScope()
	body()
	b.CloseScope()
	b.Jump(after)
	b.Emit(Instr{Op: Resume})
	b.Mark(after)
	b.Runs = runs
}

// A Block is an open Skip or Loop.
type Block struct {
	at   int
	runs float32 // of the code around it
}

// Enter starts code that is skipped unless a test holds, and is expected to run so often.
func (b *Builder) Enter(t Test, runs float32) Block {
	block := Block{len(b.instrs), b.Runs}
	b.Emit(t.Not().instr(Skip, b.NewLabel()))
	b.Runs = runs
	b.OpenScope()
	return block
}

// Join ends the code that Enter began. Each result is one of taken if that code
// has run, and otherwise the same one of skipped, which is none if it does not matter.
func (b *Builder) Join(block Block, taken, skipped []Reg) (results []Reg) {
	var joined, passed []regCopy
	for i, r := range taken {
		if r == skipped[i] {
			results = append(results, r)
			continue
		}
		result := b.newReg(regInfo{kind: b.KindOf(r)})
		results = append(results, result)
		joined = append(joined, regCopy{result, b.settled(r)})
		if skipped[i] != 0 {
			passed = append(passed, regCopy{result, skipped[i]})
		}
	}
	b.CloseScope()
	b.instrs[block.at].copies = b.addCopies(passed)
	b.Emit(Instr{Op: Join, Label: b.instrs[block.at].Label, copies: b.addCopies(joined)})
	b.Runs = block.runs
	return results
}

func (b *Builder) addCopies(copies []regCopy) int32 {
	if len(copies) == 0 {
		return 0
	}
	b.copies = append(b.copies, copies)
	return int32(len(b.copies) - 1)
}

// Loop starts a loop whose passes are expected to run so often. It returns the registers that it carries round, given their first values.
func (b *Builder) Loop(runs float32, first ...Reg) (Block, []Reg) {
	block := Block{len(b.instrs), b.Runs}
	carried, copies := b.copiesOf(first)
	b.Emit(Instr{Op: Loop, Label: b.NewLabel(), copies: copies})
	b.Runs = runs
	b.OpenScope()
	return block, carried
}

// Repeat ends a loop, which goes round again with the next values if a test holds. It returns those values as the loop leaves them.
func (b *Builder) Repeat(block Block, t Test, next ...Reg) (last []Reg) {
	start := b.instrs[block.at]
	in := t.instr(Repeat, start.Label)
	last, in.copies = b.copiesOf(next)
	for i, c := range b.copies[start.copies] {
		b.ties = append(b.ties, regCopy{c.to, last[i]})
	}
	b.Emit(in)
	b.CloseScope()
	b.Runs = block.runs
	return last
}

func (b *Builder) copiesOf(sources []Reg) (results []Reg, index int32) {
	copies := make([]regCopy, len(sources))
	for i, r := range sources {
		results = append(results, b.newReg(regInfo{kind: b.KindOf(r)}))
		copies[i] = regCopy{results[i], b.settled(r)}
	}
	return results, b.addCopies(copies)
}
