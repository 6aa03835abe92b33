package lanes

import "slices"

// The machine's memory holds these words, then masks and constants, then columns.
const (
	freshOffset    = iota * 8 // lanes that start a trial on this run
	occupiedOffset            // lanes that hold a trial
	doneOffset                // lanes whose trial has ended
	deadOffset                // lanes whose trial was trapped or stopped
	fuelOffset                // loop passes until Go next looks at the machine
	patienceOffset            // idle lane-passes until a refill pays
	runawayOffset             // lanes past the step limit, at the end of a run
	spareMaskOffset
	firstFreeWord
)

const (
	columnBytes = Width * 8
	// columnFlag marks an offset that counts from the first column, until link fixes it.
	columnFlag = 1 << 30
)

// The fixed columns.
const (
	trialOffset    = columnFlag + iota*columnBytes // the stream that yields each trial's key
	expandedOffset                                 // the Expanded stream
	stepsOffset
	spareColumnOffset
	firstFreeColumn
)

// registers hands out masks or columns, the most recently freed first so that they stay cached.
type registers struct {
	next, size int32
	free       []int32
}

func (r *registers) fresh() int32 {
	r.next += r.size
	return r.next - r.size
}

func (r *registers) take() int32 {
	if len(r.free) == 0 {
		return r.fresh()
	}
	offset := r.free[len(r.free)-1]
	r.free = r.free[:len(r.free)-1]
	return offset
}

// claim takes a given register if it is free.
func (r *registers) claim(offset int32) bool {
	for i := len(r.free) - 1; i >= 0; i-- {
		if r.free[i] == offset {
			r.free = slices.Delete(r.free, i, i+1)
			return true
		}
	}
	return false
}

// A transfer copies one register, or a constant, to another.
type transfer struct {
	to, from int32
	isMask   bool
}

// sequence orders transfers that are meant to happen at once, breaking cycles with a spare register.
func sequence(transfers []transfer) (ordered []transfer) {
	transfers = slices.DeleteFunc(transfers, func(t transfer) bool { return t.to == t.from })
	readers := map[int32]int{}
	for _, t := range transfers {
		readers[t.from]++
	}
	for len(transfers) > 0 {
		before := len(transfers)
		transfers = slices.DeleteFunc(transfers, func(t transfer) bool {
			if readers[t.to] > 0 {
				return false
			}
			readers[t.from]--
			ordered = append(ordered, t)
			return true
		})
		if len(transfers) < before {
			continue
		}
		t, spare := &transfers[0], int32(spareColumnOffset)
		if t.isMask {
			spare = spareMaskOffset
		}
		ordered = append(ordered, transfer{spare, t.from, t.isMask})
		readers[t.from]--
		t.from = spare
	}
	return ordered
}
