package builtins

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
)

// Limits on one value or call.
const (
	MaxItems   = 2_000_000 // in a list, tuple, dict or set, and bytes in a string
	MaxIntBits = 16_384
	MaxFields  = 1000 // of a state
	MaxDice    = 1_000_000
	MaxSides   = 1 << 32
	MaxSpan    = 1 << 48 // randint's hi − lo and binomial's n are below it
)

// Budgets of one trial, or of loading, for each 100,000 loop passes allowed.
const (
	// MaxAllocation counts the items that operators and built-ins make.
	MaxAllocation = 50_000_000
	// MaxWork counts the interpreter's instructions, and built-ins' time in the same unit.
	MaxWork = 100_000_000
)

// The work of things that take longer than an instruction.
const (
	itemWork     = 2  // visiting an item
	hashWork     = 24 // putting an item in a dict or set, or formatting it
	frameWork    = 2  // finding one step of a call path
	callWork     = 10 // calling a function
	slowCallWork = 50
	bytesPerWork = 8
)

const (
	checkInterval = 1 << 18 // work between looks at the context and the heap
	heavyGrowth   = 384 << 20
	maxGrowth     = 1 << 30
)

// heavyTurn is held by the one run that may grow the heap past heavyGrowth.
// Every worker meets a runaway file at once, and together they would exhaust memory.
var heavyTurn = make(chan struct{}, 1)

type budget struct {
	ctx       context.Context
	scale     int
	allocated int
	nextCheck uint64
	leastHeap int64 // at any check so far
	hasTurn   bool
	refusal   error // of a check between instructions
}

// work spends n units of time, before they are used.
func (r *Run) work(n int) error {
	r.Thread.Steps += uint64(max(0, min(n, 1<<62)))
	if r.Thread.Steps < r.nextCheck {
		return nil
	}
	return r.check()
}

// scratch allows for n items that are dropped at once.
func (r *Run) scratch(n int) error {
	if n > MaxItems {
		return fmt.Errorf("this would hold %s items or characters, over the limit of %s in one value", grouped(n), grouped(MaxItems))
	}
	return r.work(n)
}

// allocate allows for a new value of n items.
func (r *Run) allocate(n int) error {
	if err := r.scratch(n); err != nil {
		return err
	}
	if r.allocated += n; r.allocated > MaxAllocation*r.scale {
		return fmt.Errorf("%s made over %s items in lists, dicts and strings, which is the limit (it grows with --max-steps)", r.subject(), grouped(MaxAllocation*r.scale))
	}
	return nil
}

func (r *Run) subject() string {
	if r.inTrial {
		return "one trial"
	}
	return "loading"
}

func (r *Run) check() error {
	if r.Thread.Steps > uint64(MaxWork*r.scale) {
		return fmt.Errorf("%s needs over %s operations, which is the limit (it grows with --max-steps)", r.subject(), grouped(MaxWork*r.scale))
	}
	r.nextCheck = r.Thread.Steps + checkInterval
	r.Thread.SetMaxExecutionSteps(r.nextCheck)
	if r.sites == nil {
		return nil // a detached run has nobody to end its turn
	}
	if err := r.ctx.Err(); err != nil {
		return err
	}
	return r.checkHeap()
}

// checkHeap catches what the count of items misses, such as millions of empty dicts.
func (r *Run) checkHeap() error {
	if r.heapGrowth() > heavyGrowth && !r.hasTurn {
		select {
		case heavyTurn <- struct{}{}:
			r.hasTurn = true
			runtime.GC() // what the last runaway left must not be taken for the starting level
		case <-r.ctx.Done():
			return r.ctx.Err()
		}
	}
	if r.heapGrowth() > maxGrowth+maxGrowth/4 {
		runtime.GC()
		if r.heapGrowth() > maxGrowth {
			return fmt.Errorf("%s holds over 1 GiB of memory, which is the limit", r.subject())
		}
	}
	return nil
}

func (r *Run) heapGrowth() int64 {
	now := heapBytes()
	if r.leastHeap == 0 || now < r.leastHeap {
		r.leastHeap = now
	}
	return now - r.leastHeap
}

func (r *Run) endTurn() {
	if r.hasTurn {
		r.hasTurn = false
		runtime.GC() // or the next collection would wait for the heap to double again
		<-heavyTurn
	}
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
