package native

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/ir"
)

// changeList does one thing to a list where a guard holds, and may give something to report.
func changeList(s script, r *rand.Rand, guard, list, other ir.Value, asksForInts bool) ir.Value {
	index := []ir.Value{s.between(ir.Root, -4, 8), s.Constant(0), s.Constant(-1), s.Constant(2)}[r.IntN(4)]
	bound := []ir.Value{index, s.oneOf(-1e12, -3, 1, 1<<32+1, 1e12)}[r.IntN(2)]
	item, isInt := s.oneOf(0, -1, 1, 4, 5, 9), s.Roll(ir.Chance, ir.Root, s.Stream(2), s.Constant(0.5))
	switch r.IntN(10) {
	case 0:
		s.Store(guard, list, index, item, isInt)
	case 1:
		s.Insert(guard, list, bound, item, isInt)
	case 2:
		s.Remove(guard, list, index)
	case 3:
		s.Extend(guard, list, other, bound, s.oneOf(-1, 6, 1e12))
	case 4:
		s.Roll(ir.Expand, guard, s.Stream(3))
		s.Shuffle(guard, list)
	case 5:
		s.Sort(guard, list, list)
	case 6:
		return s.Find(guard, list, s.Binary(ir.Mul, item, s.Constant(-1)))
	case 7:
		loaded, wasInt := s.Load(guard, list, index)
		if asksForInts {
			return s.Merge(wasInt, loaded, s.Constant(0.5))
		}
		return loaded
	default:
		s.Push(guard, list, item, isInt)
	}
	return s.Length(guard, list)
}

func changesToLists(seed uint64) *ir.Program {
	s, r := newScript(), rand.New(rand.NewPCG(seed, 4))
	lists := []ir.Value{s.New(ir.Root, 5, 0), s.New(ir.Root, 5, int(seed))}
	for _, list := range lists {
		s.Fill(ir.Root, list, ir.List{Items: []float64{3, 1, 4, 1, 5, 9}, IsInt: []bool{true, false, true, true, false, false}})
	}
	outputs := []ir.Output{{Value: lists[0], IsList: true}, {Value: lists[1], IsList: true}}
	if seed%3 > 0 { // their headers are then on the heap
		lists = append(lists, s.Merge(s.Roll(ir.Chance, ir.Root, s.Stream(1), s.Constant(0.5)), lists[0], lists[1]))
	}
	for range 40 {
		guard := s.Roll(ir.Chance, ir.Root, s.Stream(1), s.Constant(0.7))
		seen := changeList(s, r, guard, lists[r.IntN(len(lists))], lists[r.IntN(len(lists))], seed%2 == 0)
		outputs = append(outputs, ir.Output{Value: s.Merge(guard, seen, s.Constant(0))})
	}
	return s.Finish(outputs...)
}

func TestListsMatchTheEvaluator(t *testing.T) {
	finished := 0
	for seed := range uint64(12) {
		finished += len(slices.DeleteFunc(requireSame(t, changesToLists(seed), 50, 0), func(line string) bool { return line == "trapped" }))
	}
	if finished < 300 {
		t.Errorf("only %d trials finished", finished)
	}
}

func TestIndexesOutOfRangeTrap(t *testing.T) {
	for _, fixed := range []float64{0, 3, -4, 1 << 32, -1 << 32} {
		s := newScript()
		list := s.New(ir.Root, 5, 3)
		index := s.Constant(fixed)
		if fixed == 0 {
			index = s.oneOf(-1<<32, -4, -3, 2, 3, 1<<32, 1e15)
		}
		item, _ := s.Load(ir.Root, list, index)
		if !slices.Contains(requireSame(t, s.finish(item), 60, 0), "trapped") {
			t.Errorf("index %v is in range", fixed)
		}
	}
}

// The lists outgrow their regions, and are on either side of the length from which Go sorts them.
func TestSortByTwoKeys(t *testing.T) {
	s := newScript()
	list, keys := s.New(ir.Root, 5, 0), s.New(ir.Root, 5, 0)
	s.times(s.oneOf(1, 2, 7, shortSort, shortSort+1, 700), func(active, pass ir.Value) {
		s.Push(active, list, pass, ir.True)
		s.Push(active, keys, s.between(active, 0, 3), ir.True)
		s.Push(active, keys, s.between(active, -2, 4), ir.True)
	})
	s.Sort(ir.Root, list, keys)
	requireSame(t, s.Finish(ir.Output{Value: list, IsList: true}), 70, 0)
}

func TestFieldsOfChosenObjects(t *testing.T) {
	s := newScript()
	hp, mana := ir.Field{Index: 0, Number: 1}, ir.Field{Index: 11, Number: 2}
	first, second := s.New(ir.Root, 5, 12), s.New(ir.Root, 5, 12)
	s.times(s.between(ir.Root, 1, 9), func(active, pass ir.Value) {
		coin := s.Roll(ir.Chance, active, s.Stream(1), s.Constant(0.5))
		chosen := s.Merge(coin, first, second)
		old, _ := s.LoadField(active, chosen, hp)
		s.StoreField(active, chosen, hp, s.Binary(ir.Add, old, pass), ir.False)
		s.StoreField(active, first, mana, old, coin)
	})
	left, _ := s.LoadField(ir.Root, second, hp)
	spent, isInt := s.LoadField(ir.Root, first, mana)
	requireSame(t, s.finish(left, spent, s.asNumber(isInt)), 100, 0)
}

func TestTrialThatFillsTheHeapIsTrapped(t *testing.T) {
	s := newScript()
	list := s.New(ir.Root, 5, 1)
	s.times(s.oneOf(3, 3, 3, 10, 40), func(active, _ ir.Value) { s.Extend(active, list, list, s.Constant(0), s.Constant(1e9)) })
	if !slices.Contains(requireSame(t, s.finish(s.Length(ir.Root, list)), 9, 0), "trapped") {
		t.Error("no trial was trapped")
	}
}
