package ir

import (
	"math"
	"slices"
)

// A heap holds an evaluator's objects. An address is an index into objects.
type heap struct {
	objects [][]item
	made    int // items and objects, including those no longer in use
}

type item struct {
	number float64
	isInt  bool
}

func (h *heap) reset() { h.objects, h.made = h.objects[:0], 0 }

func (h *heap) at(address float64) *[]item { return &h.objects[uint32(bitsOf(address))] }

// Items returns the numbers of an output that is a list, once a trial has ended.
func (e *Evaluator) Items(out Output) []float64 {
	address := e.Get(out.Value)
	if !math.IsNaN(address) {
		return nil
	}
	items := *e.heap.at(address)
	numbers := make([]float64, len(items))
	for i, it := range items {
		numbers[i] = it.number
	}
	return numbers
}

// fromStart resolves an index that may count from the end.
func fromStart(index float64, length int) int {
	if index < 0 {
		return int(index) + length
	}
	return int(index)
}

// sliceBound resolves the end of a slice.
func sliceBound(index float64, length int) int { return min(max(fromStart(index, length), 0), length) }

// IsHeapFull reports whether the latest trial has passed [MaxItems]. An engine may have room for more.
func (e *Evaluator) IsHeapFull() bool { return e.heap.made > MaxItems }

// useHeap runs an operation on the heap, and reports false if it traps.
func (e *Evaluator) useHeap(n *Node, a, b, c float64) (result float64, ok bool) {
	h := &e.heap
	if n.Op == New {
		h.objects = append(h.objects, make([]item, int(b)))
		h.made += 1 + int(b)
		return math.Float64frombits(bitsOf(a) | uint64(len(h.objects)-1)), h.made <= MaxItems
	}
	object, added := h.at(a), item{c, e.holds(n.D)}
	items := *object
	switch n.Op {
	case Length:
		return float64(len(items)), true
	case Load, LoadIsInt, Store, Remove:
		return useItem(n.Op, object, fromStart(b, len(items)), added)
	case Find:
		isWanted := func(it item) bool { return it.number == b || bitsOf(it.number) == bitsOf(b) }
		result = float64(slices.IndexFunc(items, isWanted))
	case Push:
		*object = append(items, added)
		h.made++
		return 0, h.made <= MaxItems
	case Insert:
		*object = slices.Insert(items, sliceBound(b, len(items)), added)
	case Extend:
		source := *h.at(e.Get(n.D))
		from := sliceBound(b, len(source))
		to := sliceBound(c, len(source))
		*object = append(items, source[from:max(from, to)]...)
	case Fill:
		list := &e.program.Lists[n.Aux]
		for i, x := range list.Items {
			*object = append(*object, item{x, list.IsInt[i]})
		}
	case Shuffle:
		for i := len(items) - 1; i > 0; i-- {
			j := e.stream(Expanded).Int(0, i)
			items[i], items[j] = items[j], items[i]
		}
	case Sort:
		sortItems(items, *h.at(b))
	}
	e.Work += int64(len(*object))
	h.made += len(*object) - len(items)
	return result, h.made <= MaxItems
}

func useItem(op Op, object *[]item, index int, added item) (result float64, ok bool) {
	items := *object
	if index < 0 || index >= len(items) {
		return 0, op == LoadIsInt // which leaves a bad index to its Load
	}
	switch op {
	case Load:
		result = items[index].number
	case LoadIsInt:
		result = truth(items[index].isInt)
	case Store:
		items[index] = added
	case Remove:
		*object = slices.Delete(items, index, index+1)
	}
	return result, true
}

func sortItems(items, keys []item) {
	if len(items) < 2 {
		return
	}
	type keyed struct {
		item
		keys []float64
	}
	entries := make([]keyed, len(items))
	width := len(keys) / len(items)
	for i := range entries {
		entries[i].item = items[i]
		for _, key := range keys[i*width : (i+1)*width] {
			entries[i].keys = append(entries[i].keys, key.number)
		}
	}
	slices.SortStableFunc(entries, func(x, y keyed) int { return slices.Compare(x.keys, y.keys) })
	for i := range entries {
		items[i] = entries[i].item
	}
}
