package lanes

import (
	"math"
	"slices"
)

// BeginBranch opens code whose effects lie within m, and which is skipped when m is empty.
func (b *Builder) BeginBranch(m Value) {
	b.scopes = append(b.scopes, b.emit(node{op: beginBranch, m: m}))
}

// EndBranch closes the innermost branch.
func (b *Builder) EndBranch() {
	begin := b.scopes[len(b.scopes)-1]
	b.scopes = b.scopes[:len(b.scopes)-1]
	b.emit(node{op: endBranch, aux: int32(begin)})
}

// BeginLoop opens a loop that the lanes of m enter, and returns the mask of those
// still in it. Calls to Carry must come next.
func (b *Builder) BeginLoop(m Value) (active Value) {
	b.scopes = append(b.scopes, b.emit(node{op: beginLoop}))
	return b.Carry(m)
}

// Carry returns a value that is first on entry to the loop, and then whatever Next sets.
func (b *Builder) Carry(first Value) Value {
	return b.emit(node{op: phi, isMask: b.isMask(first), a: first})
}

// Next sets a carried value for the following pass. It must keep the lanes that have left.
func (b *Builder) Next(carried, next Value) { b.nodes[carried].b = next }

// EndLoop closes the innermost loop, which the lanes of again go round once more.
// Only Last may bring a value out of it, and those calls must come next.
func (b *Builder) EndLoop(again Value) {
	begin := b.scopes[len(b.scopes)-1]
	b.Next(begin+1, again)
	b.scopes = b.scopes[:len(b.scopes)-1]
	b.emit(node{op: endLoop, aux: int32(begin)})
}

// Last returns what a carried value held when its loop ended.
func (b *Builder) Last(carried Value) Value {
	return b.emit(node{op: exit, isMask: b.isMask(carried), a: carried})
}

// Trap gives up on the trials in the lanes of m: the machine reports them as trapped.
func (b *Builder) Trap(m Value) {
	if m != NoLanes {
		b.reuse(node{op: trap, m: m})
	}
}

// Check traps the lanes of m in which x is NaN or outside lo..hi.
func (b *Builder) Check(m, x Value, lo, hi float64) {
	b.reuse(node{op: check, m: m, a: b.column(x), b: b.Constant(lo), c: b.Constant(hi)})
}

// Tick counts one loop pass against the step limit in the lanes of m.
func (b *Builder) Tick(m Value) { b.emit(node{op: tick, m: m, aux: 1}) }

// A Stream is a sequence of random numbers in each lane.
type Stream int32

// Expanded is the stream that Expand starts.
const Expanded Stream = -1

// Stream returns the branch of each trial's random stream that has the given key.
func (b *Builder) Stream(key uint64) Stream {
	s, ok := b.streamOf[key]
	if !ok {
		s, b.streams = Stream(len(b.streams)), append(b.streams, key)
		b.streamOf[key] = s
	}
	return s
}

// Unit draws a number in [0, 1).
func (b *Builder) Unit(m Value, s Stream) Value {
	return b.emit(node{op: drawUnit, m: m, aux: int32(s)})
}

// Chance draws as Unit does, and returns the lanes whose number is below p, for 0 ≤ p < 1 − 2^-52.
func (b *Builder) Chance(m Value, s Stream, p float64) Value {
	threshold := uint64(math.Ceil(p*(1<<52))) << 12
	return b.emit(node{op: drawChance, isMask: true, m: m, b: b.constantBits(threshold), aux: int32(s)})
}

// Int draws as Unit does, and returns lo + floor(number × span).
func (b *Builder) Int(m Value, s Stream, lo, span float64) Value {
	return b.emit(node{op: drawInt, m: m, b: b.Constant(span), c: b.Constant(lo), aux: int32(s)})
}

// Expand draws 64 bits, makes them the state of the Expanded stream, and returns them.
func (b *Builder) Expand(m Value, s Stream) Value {
	b.emit(node{op: drawBits, m: m, aux: int32(s)})
	return b.emit(node{op: register, aux: expandedOffset})
}

type table struct {
	entries []float64
	first   int
	boxed   bool
}

// Lookup returns entries[key − first], where key is a whole number or, if boxed, an id.
func (b *Builder) Lookup(m, key Value, boxed bool, first int, entries []float64) Value {
	sameBits := func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) }
	i := slices.IndexFunc(b.tables, func(t table) bool {
		return t.first == first && t.boxed == boxed && slices.EqualFunc(t.entries, entries, sameBits)
	})
	if i < 0 {
		i, b.tables = len(b.tables), append(b.tables, table{entries, first, boxed})
	}
	return b.reuse(node{op: lookup, m: m, a: b.column(key), aux: int32(i)})
}

// A Func computes one lane's result, or reports that its trial must be trapped.
type Func struct {
	Apply func(args []float64) (result float64, ok bool)
	// MayFail keeps the call even if its result is unused.
	MayFail bool
	// SeesSignedZero says that the result may tell −0 from 0.
	SeesSignedZero bool
	// Refusal, if set, is Assemble's error when the result is needed.
	Refusal error
}

type laneCall struct {
	Func
	args []Value
}

// Call applies f to the columns args in each lane of m.
func (b *Builder) Call(m Value, f Func, args ...Value) Value {
	b.calls = append(b.calls, laneCall{f, args})
	return b.emit(node{op: call, m: m, aux: int32(len(b.calls) - 1)})
}

// New puts an object of size zeros on the heap, and returns its address boxed with id.
func (b *Builder) New(m Value, id, size int) Value {
	return b.emit(node{op: newObject, m: m, a: b.Constant(Box(id)), b: b.Constant(float64(size))})
}

// Length returns the number of items in an object.
func (b *Builder) Length(m, object Value) Value {
	return b.emit(node{op: objectLen, m: m, a: object})
}

// Load returns an object's item, and the lanes in which it was stored as an int.
// Here and below, a negative index counts from the end, and one out of range traps.
func (b *Builder) Load(m, object, index Value) (item, isInt Value) {
	isInt = b.emit(node{op: loadWhole, isMask: true, m: m, a: object, b: index})
	return b.emit(node{op: load, m: m, a: object, b: index}), isInt
}

// Store replaces an object's item.
func (b *Builder) Store(m, object, index, item, isInt Value) {
	b.emit(node{op: store, m: m, a: object, b: index, c: item, d: isInt})
}

// Push adds an item at the end.
func (b *Builder) Push(m, object, item, isInt Value) {
	b.emit(node{op: push, m: m, a: object, b: b.Constant(MaxItems), c: item, d: isInt})
}

// Insert adds an item before index, or at the nearer end if that is out of range.
func (b *Builder) Insert(m, object, index, item, isInt Value) {
	b.emit(node{op: insert, m: m, a: object, b: index, c: item, d: isInt})
}

// Remove deletes an object's item.
func (b *Builder) Remove(m, object, index Value) {
	b.emit(node{op: remove, m: m, a: object, b: index})
}

// Extend appends source[from:to] to an object.
func (b *Builder) Extend(m, object, source, from, to Value) {
	b.emit(node{op: extend, m: m, a: object, b: from, c: to, d: source})
}

// A filling is constant items, as an arena holds them.
type filling struct {
	words []uint64
	isInt []bool
}

// Fill appends constants to an object.
func (b *Builder) Fill(m, object Value, items []float64, isInt []bool) {
	words := make([]uint64, len(items))
	for i, x := range items {
		words[i] = math.Float64bits(x)
	}
	b.fillings = append(b.fillings, filling{words, isInt})
	b.emit(node{op: fill, m: m, a: object, aux: int32(len(b.fillings) - 1)})
}
