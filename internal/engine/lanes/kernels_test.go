package lanes

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/swingset/swingset/internal/ir"
)

// Offsets in the memory of the one-instruction programs below.
const (
	testWords                  = 32
	wordA, wordB, wordC, wordM = 128, 136, 144, 152
	wordDst                    = 160
	columnA                    = testWords*8 + 4*columnBytes
	columnB                    = columnA + columnBytes
	columnC                    = columnB + columnBytes
	columnDst                  = columnC + columnBytes
)

func awkwardNumber(r *rand.Rand) uint64 {
	special := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, 1.5, 2.5, -2.5, 1 << 53, 1e300, -1e300, 5e-324,
		math.Inf(1), math.Inf(-1), ir.Box(3), ir.Box(4), math.Float64frombits(math.Float64bits(ir.Box(3)) | 7)}
	switch r.IntN(3) {
	case 0:
		return math.Float64bits(special[r.IntN(len(special))])
	case 1:
		return math.Float64bits(float64(r.IntN(21) - 10))
	}
	return math.Float64bits(r.NormFloat64() * 100)
}

// everyInstruction lists each op in each of its forms, with and without a shared destination.
func everyInstruction() (all []instruction) {
	for op := Add; op <= SameTag; op++ {
		for form := range uint8(heldA) {
			binary := op <= addBits || op >= Less
			if form&3 == 3 || form&merged != 0 && op >= Less || !binary && (form&constantB != 0 || form&constantA != 0 && op != move) {
				continue
			}
			in := instruction{op: op, form: form, dst: wordDst, a: columnA, b: columnB, c: columnC, m: wordM}
			if form&constantA != 0 {
				in.a = wordA
			}
			if form&constantB != 0 {
				in.b = wordB
			}
			if op >= Less {
				all = append(all, in)
				continue
			}
			for _, in.dst = range []int32{columnDst, columnA, columnB, columnC} {
				all = append(all, in)
			}
		}
	}
	for op := and; op <= mergeMask; op++ {
		all = append(all, instruction{op: op, dst: wordDst, a: wordA, b: wordB, c: wordC, m: wordM})
	}
	for op := drawUnit; op <= check; op++ {
		in := instruction{op: op, dst: columnDst, a: columnA, b: wordB, c: wordC, m: wordM}
		if op == drawChance {
			in.dst = wordDst
		}
		all = append(all, in)
	}
	for op := jump; op <= repeatMain; op++ {
		all = append(all, instruction{op: op, a: wordM, b: 2 * instructionBytes, m: wordM}, instruction{op: op, a: wordA, b: 2 * instructionBytes, m: wordM})
	}
	return all
}

// runOne runs in on seeded memory. A marker follows it, which a jump skips. Before
// it, one of the columns is made anew, so that it may be read from the accumulator.
func runOne(t *testing.T, k Kernels, in instruction, seed uint64) []uint64 {
	made := []int32{columnA, columnB, columnC, columnDst}[seed%4]
	maker := instruction{op: addBits, dst: made, a: made, b: testWords * 8}
	if made == in.dst && in.op.isArithmetic() {
		in.dying = heldA | heldB | heldC
	}
	marker := instruction{op: or, dst: spareMaskOffset, a: wordA, b: wordA}
	m := NewMachine(k)
	m.Load(&Program{code: []instruction{{op: halt}, maker, in, marker, {op: halt}}, words: make([]uint64, testWords), columns: 8}, nil)
	r := rand.New(rand.NewPCG(seed, 0))
	for i := wordA / 8; i < testWords+8*Width; i++ {
		m.memory[i] = awkwardNumber(r)
	}
	clear(m.bits(testWords * 8)[:])
	mask := []uint64{0, math.MaxUint64, r.Uint64(), r.Uint64(), 1 << r.IntN(Width)}[seed%5]
	*m.word(wordM), *m.word(fuelOffset), *m.word(patienceOffset) = mask, 10, uint64(r.IntN(Width))
	switch in.op {
	case drawChance:
		*m.word(wordB) = r.Uint64() &^ 0xfff
	case drawInt:
		m.column(wordB)[0], m.column(wordC)[0] = float64(1+r.IntN(1000)), float64(r.IntN(100)-50)
	}
	if err := m.execute(context.Background(), 1); err != nil {
		t.Fatal(err)
	}
	if in.op.isArithmetic() && in.op != move && in.op != addBits || in.op == drawUnit || in.op == drawInt {
		for lane, x := range m.column(in.dst) {
			// Which NaN arithmetic gives is unspecified, as are draws outside the mask.
			if math.IsNaN(x) || !in.op.isArithmetic() && mask>>lane&1 == 0 {
				m.column(in.dst)[lane] = math.NaN()
			}
		}
	}
	return m.memory[:testWords+8*Width]
}

func TestKernelsMatchPlainGo(t *testing.T) {
	for _, k := range []Kernels{AVX512, AVX2} {
		t.Run(string(k), func(t *testing.T) {
			if !k.IsAvailable() {
				t.Skipf("this processor has no %s", k)
			}
			for _, in := range everyInstruction() {
				for seed := range uint64(20) {
					got, want := runOne(t, k, in, seed), runOne(t, Portable, in, seed)
					for i := range want {
						if got[i] != want[i] {
							t.Fatalf("%+v, seed %d: word %d is %#x, want %#x", in, seed, i, got[i], want[i])
						}
					}
				}
			}
		})
	}
}

func TestSimultaneousTransfersSurviveCycles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		const count = 6
		var transfers []transfer
		memory := map[int32]int32{}
		want := map[int32]int32{}
		for i := range int32(count) {
			to, from := 800+8*i, 800+8*r.Int32N(count)
			transfers, memory[to], want[to] = append(transfers, transfer{to, from, true}), to, from
		}
		for _, step := range sequence(transfers) {
			memory[step.to] = memory[step.from]
		}
		delete(memory, spareMaskOffset)
		if fmt.Sprint(memory) != fmt.Sprint(want) {
			t.Fatalf("got %v, want %v", memory, want)
		}
	}
}
