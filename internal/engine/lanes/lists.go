package lanes

import (
	"math"
	"slices"
	"unsafe"
)

// A List receives an output that is a list on the heap.
type List struct {
	items []float64 // of all the trials, in the order in which they ended
	spans []span    // by position in the batch
}

type span struct{ from, to int32 }

// Reset empties l for a batch of count trials.
func (l *List) Reset(count int) {
	l.items, l.spans = l.items[:0], slices.Grow(l.spans[:0], count)[:count]
	clear(l.spans)
}

// Set gives the trial at a position a copy of the items.
func (l *List) Set(position int, items []float64) {
	from := len(l.items)
	l.items = append(l.items, items...)
	l.spans[position] = span{int32(from), int32(len(l.items))}
}

// Items returns the list of the trial at a position. It is empty if the trial reported none, or is among the exceptions.
func (l *List) Items(position int) []float64 {
	return l.items[l.spans[position].from:l.spans[position].to]
}

// copyLists takes the lists of finished lanes from their heaps, before new trials reuse those.
func (m *Machine) copyLists(batch Batch, done uint64, offset int) {
	done &^= *m.word(deadOffset) | *m.word(runawayOffset) | m.unfinished
	for i, list := range batch.Lists {
		if list == nil {
			continue
		}
		refs := m.column(m.program.outputs[i])
		for rest := done; rest != 0; rest &= rest - 1 {
			lane := lowest(rest)
			if !math.IsNaN(refs[lane]) {
				continue
			}
			a := &m.arenas[lane]
			start, length := a.items(math.Float64bits(refs[lane]))
			words := unsafe.SliceData(a.words[start:])
			list.Set(offset+m.position[lane], unsafe.Slice((*float64)(unsafe.Pointer(words)), length))
		}
	}
}
