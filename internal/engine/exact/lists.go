package exact

import (
	"cmp"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/model"
)

// useList runs an operation on a list or an object, as the IR's evaluator does.
func (m *machine) useList(pc int32, in *instruction, a, b float64) outcome {
	h := &m.heap
	if in.op == ir.New {
		return value(h.add(math.Float64bits(a), list, make([]item, int(b))))
	}
	if !h.isList(a) {
		return stop(trapped)
	}
	items := h.at(a).items
	m.work += costOfLookup + len(items)
	index := fromStart(b, len(items))
	isWithin := 0 <= index && index < len(items)
	switch in.op {
	case ir.Length:
		return value(float64(len(items)))
	case ir.Load, ir.Store, ir.Remove:
		if !isWithin {
			return stop(trapped)
		}
		if in.op == ir.Load {
			return value(items[index].x)
		}
	case ir.LoadIsInt:
		if !isWithin {
			return value(0)
		}
		it, end := m.reveal(items[index])
		return outcome{value: truth(it.isInt), ending: end}
	case ir.Find:
		return m.find(items, b)
	case ir.Shuffle:
		return m.shuffle(pc, a)
	case ir.Sort:
		return m.sort(a, b)
	case opReportItems:
		return m.reportItems(in.node.aux, items, 0)
	}
	return m.changeList(in, h.own(a), index)
}

func (h *heap) isList(x float64) bool {
	return addressOf(x) != 0 && !isCard(x) && h.at(x).kind <= unordered
}

func (m *machine) changeList(in *instruction, o *object, index int) outcome {
	r, before := m.registers, len(o.items)
	if in.node.log != nil && in.op == ir.Push {
		// It is dealt first, since stopping for that must leave the list as it was.
		if _, end := m.reveal(item{x: r[in.c]}); end.fate != goesOn {
			return outcome{ending: end}
		}
	}
	var added item
	if in.op == ir.Store || in.op == ir.Push || in.op == ir.Insert {
		added = item{x: m.lumps.standIn(r[in.c]), isInt: r[in.in[3]] != 0}
	}
	switch in.op {
	case ir.Store:
		o.items[index] = added
	case ir.Remove:
		o.items = slices.Delete(o.items, index, index+1)
	case ir.Push:
		o.items = append(o.items, added)
	case ir.Insert:
		o.items = slices.Insert(o.items, sliceBound(r[in.b], len(o.items)), added)
	case ir.Extend:
		if !m.heap.isList(r[in.in[3]]) {
			return stop(trapped)
		}
		source := m.heap.at(r[in.in[3]]).items
		from, to := sliceBound(r[in.b], len(source)), sliceBound(r[in.c], len(source))
		o.items = append(o.items, source[from:max(from, to)]...)
	case ir.Fill:
		constants := &m.program.Lists[in.node.aux]
		for i, x := range constants.Items {
			o.items = append(o.items, item{x: m.lumps.standIn(x), isInt: constants.IsInt[i]})
		}
	case ir.Unorder:
		o.kind = unordered
	}
	m.work += len(o.items)
	if len(o.items) > ir.MaxItems {
		return stop(tooLarge)
	}
	if in.node.log != nil {
		return m.addToLog(in.node.log, o.items, before)
	}
	if o.kind == unordered {
		m.heap.tidy(o.items)
	}
	return value(0)
}

// tidy puts items whose order does not matter in one order.
func (h *heap) tidy(items []item) {
	for i, it := range items {
		items[i] = h.resolve(it)
	}
	slices.SortFunc(items, func(a, b item) int {
		return cmp.Or(cmp.Compare(math.Float64bits(a.x), math.Float64bits(b.x)), cmp.Compare(truth(a.isInt), truth(b.isInt)))
	})
}

// fromStart resolves an index that may count from the end.
func fromStart(index float64, length int) int {
	if index < 0 {
		return int(index) + length
	}
	return int(index)
}

func sliceBound(index float64, length int) int { return min(max(fromStart(index, length), 0), length) }

func (m *machine) find(items []item, wanted float64) outcome {
	for i, it := range items {
		it, end := m.revealNumber(it)
		if end.fate != goesOn || it.x == wanted || math.Float64bits(it.x) == math.Float64bits(wanted) {
			return outcome{value: float64(i), ending: end}
		}
	}
	return value(-1)
}

func (m *machine) sort(items, keys float64) outcome {
	h := &m.heap
	if !h.isList(keys) {
		return stop(trapped)
	}
	count := len(h.at(items).items)
	if count < 2 {
		return value(0)
	}
	if addressOf(items) == addressOf(keys) {
		h.tidy(h.own(items).items) // so that cards dealt in another order give the same state
	}
	var numbers []float64
	for _, key := range h.at(keys).items {
		key, end := m.revealNumber(key)
		if end.fate != goesOn {
			return outcome{ending: end}
		}
		numbers = append(numbers, key.x)
	}
	width, order := len(numbers)/count, make([]int, count)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return slices.Compare(numbers[i*width:][:width], numbers[j*width:][:width]) })
	o, sorted := h.at(items), make([]item, count)
	for i, from := range order {
		sorted[i] = o.items[from]
	}
	o.items, o.isOwn = sorted, true
	m.work += costOfLookup * len(numbers)
	return value(0)
}

func (m *machine) reportItems(column int, items []item, first int) outcome {
	if len(items) > model.MaxPoints {
		return stop(tooLarge)
	}
	label := m.label
	for i := first; i < len(items); i++ {
		it, end := m.revealNumber(items[i])
		if end.fate != goesOn {
			return outcome{ending: end}
		}
		label = m.labels.extend(label, event{reports, int32(column), int32(i), math.Float64bits(it.x)})
	}
	m.label = label
	return value(0)
}
