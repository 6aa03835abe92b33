package native

import (
	"math"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/ir"
)

var awkward = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, 1.5, 2.5, -2.5, 7, 1 << 53, 1e300, -1e300, 5e-324,
	math.Inf(1), math.Inf(-1), ir.Box(3), ir.Box(4), math.Float64frombits(math.Float64bits(ir.Box(3)) | 7)}

// everyArithmetic has all its results live at once, so that most of them are in the frame.
func everyArithmetic() *ir.Program {
	s := newScript()
	x, y := s.oneOf(awkward...), s.oneOf(awkward...)
	coin := s.Roll(ir.Chance, ir.Root, s.Stream(1), s.Constant(0.5))
	choice := s.Merge(coin, s.Constant(2.5), s.Constant(math.Copysign(0, -1)))
	var results []ir.Value
	for _, pair := range [][2]ir.Value{{x, y}, {x, x}, {s.Constant(0), y}, {x, s.Constant(-2.5)}, {choice, s.Constant(3)}, {s.Constant(1), choice}} {
		for op := ir.Add; op <= ir.SameID; op++ {
			var result ir.Value
			switch {
			case op >= ir.Less:
				holds := s.Binary(op, pair[0], pair[1])
				results = append(results, s.asNumber(s.And(coin, holds)), s.asNumber(s.AndNot(coin, holds)))
				result = s.Merge(holds, x, y)
			case op == ir.Mod || op == ir.Pow:
				result = s.Guarded(op, ir.Root, pair[0], pair[1])
			case op > ir.Mod:
				result = s.Guarded(op, ir.Root, pair[0], ir.None)
			case op >= ir.Floor:
				result = s.Unary(op, pair[0])
			default:
				result = s.Binary(op, pair[0], pair[1])
			}
			results = append(results, s.Merge(coin, result, y))
		}
	}
	return s.finish(results...)
}

func TestArithmeticMatchesItsDefinition(t *testing.T) { requireSame(t, everyArithmetic(), 700, 0) }

func TestChecksTrapWhatIsOutside(t *testing.T) {
	for _, bounds := range [][2]float64{{0, 2}, {-1, 1}, {-1e300, 1 << 53}, {-1 << 40, math.Inf(1)}, {1, 1}} {
		s := newScript()
		x := s.oneOf(awkward...)
		s.Check(s.Roll(ir.Chance, ir.Root, s.Stream(1), s.Constant(0.7)), x, bounds[0], bounds[1])
		if !slices.Contains(requireSame(t, s.finish(x), 200, 0), "trapped") {
			t.Errorf("nothing is outside %v", bounds)
		}
	}
}

func TestTablesOfEverySize(t *testing.T) {
	s := newScript()
	var results []ir.Value
	for _, size := range []int{1, 8, 9, 16, 17, 100} {
		entries := make([]float64, size)
		for i := range entries {
			entries[i] = float64(i*i + size)
		}
		for _, first := range []int{0, -5, 1 << 30} {
			key := s.between(ir.Root, float64(first), float64(size))
			results = append(results, s.Lookup(ir.Root, key, ir.Table{Entries: entries, First: first}))
		}
		id := s.oneOf(ir.Box(20), ir.Box(20+size/2), ir.Box(20+size-1))
		results = append(results, s.Lookup(ir.Root, id, ir.Table{Entries: entries, First: 20, Boxed: true}))
	}
	requireSame(t, s.finish(results...), 200, 0)
}

// Each pass moves every variable on to the next, which no order of plain copies does.
func TestLoopVariablesRotate(t *testing.T) {
	for _, count := range []int{2, 3, 40} {
		s := newScript()
		active := s.Loop(ir.Root)
		pass := s.Carry(s.Constant(0))
		var variables []ir.Value
		for i := range count {
			variables = append(variables, s.Carry(s.Constant(float64(i))))
		}
		for i, v := range variables {
			s.Next(v, s.Merge(active, variables[(i+1)%count], v))
		}
		s.Next(pass, s.Merge(active, s.Binary(ir.Add, pass, s.Constant(1)), pass))
		s.EndLoop(s.Roll(ir.Chance, active, s.Stream(1), s.Constant(0.8)))
		for i, v := range variables {
			variables[i] = s.Last(v)
		}
		requireSame(t, s.finish(variables...), 100, 0)
	}
}

func TestStepLimitIsExact(t *testing.T) {
	lines := requireSame(t, coinTosses(), 500, 12)
	if !slices.Contains(lines, "unfinished") || !slices.Contains(lines, "trapped") || !slices.Contains(lines, "[25]") {
		t.Errorf("the trials do not end in every way: %v", lines)
	}
	requireSame(t, endless(), 40, 5000)
}

func TestBatchesOfEverySize(t *testing.T) {
	for _, count := range []int{0, 1, 3, 4, 9, 32, 33} {
		requireSame(t, coinTosses(), count, 1000)
	}
}
