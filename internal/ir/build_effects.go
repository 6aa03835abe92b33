package ir

// The nodes in this file steer a trial, roll, or use the heap. The table in op.go says what each does.

// If opens code that has no effect unless guard holds.
func (b *Builder) If(guard Value) { b.emit(Node{Op: If, Guard: guard}) }

// EndIf closes the innermost branch.
func (b *Builder) EndIf() { b.emit(Node{Op: EndIf}) }

// Loop opens a loop that a trial enters if guard holds, and returns the guard of a pass.
// Calls to Carry must come next.
func (b *Builder) Loop(guard Value) (active Value) {
	b.emit(Node{Op: Loop})
	return b.Carry(guard)
}

// Carry returns a variable of the loop, which is first on entry and then whatever Next sets.
func (b *Builder) Carry(first Value) Value { return b.emit(Node{Op: Carry, A: first}) }

// Next sets a variable for the following pass. A pass whose guard is false must leave it as it was.
func (b *Builder) Next(carried, next Value) { b.node(carried).B = next }

// EndLoop closes the innermost loop, which goes round once more if again holds. Calls to Last must come next.
func (b *Builder) EndLoop(again Value) {
	b.Next(b.scopes[len(b.scopes)-1]+1, again)
	b.emit(Node{Op: EndLoop})
}

// Last returns what a loop's variable held when the loop ended.
func (b *Builder) Last(carried Value) Value { return b.emit(Node{Op: Last, A: carried}) }

// Trap gives up on the trial if guard holds.
func (b *Builder) Trap(guard Value) {
	if guard != False {
		b.reuse(Node{Op: Trap, Guard: guard})
	}
}

// Check traps the trial if x is NaN or outside lo..hi.
func (b *Builder) Check(guard, x Value, lo, hi float64) {
	b.reuse(Node{Op: Check, Guard: guard, A: x, B: b.Constant(lo), C: b.Constant(hi)})
}

// UnknownKey traps the trial, and says which key of a dict was not foreseen at which site.
func (b *Builder) UnknownKey(guard, key, isInt Value, site int) {
	b.emit(Node{Op: UnknownKey, Guard: guard, A: key, B: isInt, Aux: int32(site)})
}

// Tick counts one loop pass against the step limit.
func (b *Builder) Tick(guard Value) { b.emit(Node{Op: Tick, Guard: guard, Aux: 1}) }

// Stream returns the branch of a trial's random stream that has the given key.
func (b *Builder) Stream(key uint64) Stream {
	s, ok := b.streams[key]
	if !ok {
		s = Stream(len(b.program.Streams))
		b.program.Streams = append(b.program.Streams, key)
		b.streams[key] = s
	}
	return s
}

// Roll emits Unit, Chance, Range, WideRange, Normal, Binomial or Expand, with the operands that it takes.
func (b *Builder) Roll(op Op, guard Value, s Stream, operands ...Value) Value {
	var padded [3]Value
	copy(padded[:], operands)
	return b.emit(Node{Op: op, Guard: guard, A: padded[0], B: padded[1], C: padded[2], Aux: int32(s)})
}

// Dice returns the total of n dice, where n is never above most.
func (b *Builder) Dice(guard Value, s Stream, n, sides Value, most float64) Value {
	return b.Roll(Dice, guard, s, n, sides, b.Constant(most))
}

// Pick returns an index with the odds of its weight, given the running totals of the weights.
// The last of them must be positive.
func (b *Builder) Pick(guard Value, s Stream, totals []Value) Value {
	return b.emit(Node{Op: Pick, Guard: guard, Args: b.args(totals), Aux: int32(s)})
}

// New puts an object of size zeros on the heap, and returns its address boxed with id.
func (b *Builder) New(guard Value, id, size int) Value {
	return b.emit(Node{Op: New, Guard: guard, A: b.Constant(Box(id)), B: b.Constant(float64(size))})
}

// Length returns the number of items in an object.
func (b *Builder) Length(guard, object Value) Value {
	return b.emit(Node{Op: Length, Guard: guard, A: object})
}

// Load returns an object's item, and whether it was stored as an int.
func (b *Builder) Load(guard, object, index Value) (item, isInt Value) {
	isInt = b.emit(Node{Op: LoadIsInt, Guard: guard, A: object, B: index})
	return b.emit(Node{Op: Load, Guard: guard, A: object, B: index}), isInt
}

// A Field is one item of all the objects of some kind, which never change their length.
type Field struct {
	Index  int
	Number int32 // from 1; see [Node.IsField]
}

// LoadField is Load for a field.
func (b *Builder) LoadField(guard, object Value, f Field) (item, isInt Value) {
	index := b.Constant(float64(f.Index))
	isInt = b.emit(Node{Op: LoadIsInt, Guard: guard, A: object, B: index, Aux: f.Number})
	return b.emit(Node{Op: Load, Guard: guard, A: object, B: index, Aux: f.Number}), isInt
}

// StoreField is Store for a field.
func (b *Builder) StoreField(guard, object Value, f Field, item, isInt Value) {
	b.emit(Node{Op: Store, Guard: guard, A: object, B: b.Constant(float64(f.Index)), C: item, D: isInt, Aux: f.Number})
}

// Find returns the index of the first item that is the same number or has the same bits, or −1.
func (b *Builder) Find(guard, object, item Value) Value {
	return b.emit(Node{Op: Find, Guard: guard, A: object, B: item})
}

// Store replaces an object's item.
func (b *Builder) Store(guard, object, index, item, isInt Value) {
	b.emit(Node{Op: Store, Guard: guard, A: object, B: index, C: item, D: isInt})
}

// Push adds an item at the end.
func (b *Builder) Push(guard, object, item, isInt Value) {
	b.emit(Node{Op: Push, Guard: guard, A: object, C: item, D: isInt})
}

// Insert adds an item before index, or at the nearer end if that is out of range.
func (b *Builder) Insert(guard, object, index, item, isInt Value) {
	b.emit(Node{Op: Insert, Guard: guard, A: object, B: index, C: item, D: isInt})
}

// Remove deletes an object's item.
func (b *Builder) Remove(guard, object, index Value) {
	b.emit(Node{Op: Remove, Guard: guard, A: object, B: index})
}

// Extend appends source[from:to] to an object.
func (b *Builder) Extend(guard, object, source, from, to Value) {
	b.emit(Node{Op: Extend, Guard: guard, A: object, B: from, C: to, D: source})
}

// Fill appends constants to an object.
func (b *Builder) Fill(guard, object Value, items List) {
	b.program.Lists = append(b.program.Lists, items)
	b.emit(Node{Op: Fill, Guard: guard, A: object, Aux: int32(len(b.program.Lists) - 1)})
}

// Shuffle reorders an object's items with draws from the Expanded stream.
func (b *Builder) Shuffle(guard, object Value) { b.emit(Node{Op: Shuffle, Guard: guard, A: object}) }

// Sort reorders an object's items, keeping the order of ties. Keys holds the
// same count of numbers for each item, which are compared in turn.
func (b *Builder) Sort(guard, object, keys Value) {
	b.emit(Node{Op: Sort, Guard: guard, A: object, B: keys})
}
