package lanes

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/ir"
)

// trialStream returns a stream's draws in one trial, worked out as package distributions does.
func trialStream(seed uint64, trial int, key uint64) func(lo, n int) int {
	state := mix(mix(seed)+uint64(trial)*gamma) + mix(key+gamma)
	return func(lo, n int) int {
		state += gamma
		return lo + int(unit(state)*float64(n))
	}
}

// listSteps are ops on a list, each with its meaning on a slice. They take an index and an item.
var listSteps = []struct {
	emit  func(b *ir.Builder, m, list, index, item ir.Value)
	apply func(list []float64, index int, item float64) (after []float64, ok bool)
}{
	{
		func(b *ir.Builder, m, list, _, item ir.Value) { b.Push(m, list, item, ir.False) },
		func(list []float64, _ int, item float64) ([]float64, bool) { return append(list, item), true },
	},
	{
		func(b *ir.Builder, m, list, index, item ir.Value) { b.Store(m, list, index, item, ir.False) },
		func(list []float64, index int, item float64) ([]float64, bool) {
			if index < -len(list) || index >= len(list) {
				return nil, false
			}
			list[(index+len(list))%len(list)] = item
			return list, true
		},
	},
	{
		func(b *ir.Builder, m, list, index, _ ir.Value) {
			item, _ := b.Load(m, list, index)
			b.Remove(m, list, index)
			b.Insert(m, list, b.Constant(1), item, ir.False)
		},
		func(list []float64, index int, _ float64) ([]float64, bool) {
			if index < -len(list) || index >= len(list) {
				return nil, false
			}
			at := (index + len(list)) % len(list)
			item := list[at]
			list = slices.Delete(list, at, at+1)
			return slices.Insert(list, min(1, len(list)), item), true
		},
	},
	{
		func(b *ir.Builder, m, list, _, item ir.Value) { b.Push(m, list, b.Find(m, list, item), ir.False) },
		func(list []float64, _ int, item float64) ([]float64, bool) {
			return append(list, float64(slices.Index(list, item))), true
		},
	},
	{
		func(b *ir.Builder, m, list, _, _ ir.Value) {
			b.Extend(m, list, list, b.Constant(-2), b.Length(m, list))
		},
		func(list []float64, _ int, _ float64) ([]float64, bool) {
			return append(list, list[len(list)-2:]...), true
		},
	},
	{
		func(b *ir.Builder, m, list, _, _ ir.Value) { b.Sort(m, list, list) },
		func(list []float64, _ int, _ float64) ([]float64, bool) {
			return slices.Sorted(slices.Values(list)), true
		},
	},
}

func TestHeapOpsMatchSlices(t *testing.T) {
	const trials, shown = 200, 6
	start := []float64{3, 1, 4, 1, 5, 9}
	r := rand.New(rand.NewPCG(3, 4))
	for seed := range uint64(30) {
		steps := make([]int, 60)
		b := ir.NewBuilder()
		list, s := b.New(ir.Root, 5, 0), b.Stream(9)
		between := func(first, count float64) ir.Value {
			return b.Roll(ir.Range, ir.Root, s, b.Constant(first), b.Constant(count))
		}
		b.Fill(ir.Root, list, ir.List{Items: start, IsInt: make([]bool, len(start))})
		for i := range steps {
			steps[i] = r.IntN(len(listSteps))
			m := b.And(ir.Root, b.Binary(ir.Less, between(0, 3), b.Constant(2)))
			listSteps[steps[i]].emit(b, m, list, between(-7, 14), between(0, 10))
		}
		outputs := []ir.Output{{Value: b.Length(ir.Root, list)}}
		for k := range shown {
			item, _ := b.Load(ir.Root, list, b.Constant(float64(k-shown/2)))
			outputs = append(outputs, ir.Output{Value: item})
		}
		program := Assemble(ir.Run(b.Finish(outputs...), ir.Simplify...), Limit{})
		got := make([][]float64, len(outputs))
		for i := range got {
			got[i] = make([]float64, trials)
		}
		m := new(Machine)
		m.Load(program, nil)
		m.Enter(nil)
		exceptions, _ := m.Run(context.Background(), Batch{Seed: seed, Count: trials, Outputs: got})
		for trial := range trials {
			want, ok := playSteps(slices.Clone(start), steps, trialStream(seed, trial, 9))
			if slices.Contains(exceptions.Trapped, trial) == ok {
				t.Fatalf("seed %d, trial %d: in range is %v, but the machine disagrees", seed, trial, ok)
			}
			for i := 0; ok && i < len(got); i++ {
				if x := slices.Concat([]float64{float64(len(want))}, want[len(want)-shown/2:], want)[i]; got[i][trial] != x {
					t.Fatalf("seed %d, trial %d: output %d is %v, want %v", seed, trial, i, got[i][trial], x)
				}
			}
		}
	}
}

func playSteps(list []float64, steps []int, draw func(lo, n int) int) (after []float64, ok bool) {
	for _, step := range steps {
		taken, index, item := draw(0, 3) < 2, draw(-7, 14), draw(0, 10)
		if !taken {
			continue
		}
		if list, ok = listSteps[step].apply(list, index, float64(item)); !ok {
			return nil, false
		}
	}
	return list, true
}
