package lanes

// With AVX-512 a whole column fits in eight registers, and every kernel that
// makes one leaves it there. Stores cost most of an operation's time, so a chain
// such as max(0, x − 5) × 2 is nearly twice as fast when it passes its results so.

// useAccumulator makes instructions read the latest column from the registers,
// and spares its store where nothing else reads it.
func useAccumulator(code []instruction) {
	entered := make([]bool, len(code)) // from somewhere else, which may have left anything there
	for i, in := range code {
		if in.op >= jump && in.op < halt {
			entered[i+int(in.b/instructionBytes)] = true
		}
	}
	var maker *instruction
	unread := false // whether maker's column has yet to be read from memory
	for i := range code {
		in := &code[i]
		if entered[i] {
			maker = nil
		}
		switch {
		case maker == nil || in.op >= and && in.op <= drawBits:
		case in.op <= SameTag:
			dies, inMemory := in.readAccumulator(maker.dst)
			unread = unread && !inMemory
			maker.unstored = maker.unstored || dies && unread
		default:
			unread = false
		}
		if in.op.isArithmetic() || in.op == drawUnit || in.op == drawInt {
			maker, unread = in, true
		} else if in.op > jumpIfNone || in.op == drawBits {
			maker = nil // Go may run here, and use the registers
		}
	}
}

// readAccumulator reports whether this is the column's last use, and whether some operand must still read it from memory.
func (in *instruction) readAccumulator(column int32) (dies, inMemory bool) {
	if in.a == column {
		in.form |= heldA
	}
	if in.b == column {
		inMemory = in.a == column
		if !inMemory {
			in.form |= heldB
		}
	}
	if in.c == column && in.form&merged != 0 {
		in.form |= heldC
	}
	return in.form&in.dying != 0, inMemory
}
