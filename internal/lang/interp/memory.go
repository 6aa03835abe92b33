package interp

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
)

// The limits on the heap's growth. Tests lower them.
var (
	heavyGrowth int64 = 384 << 20
	maxGrowth   int64 = 1 << 30
)

// heavyTurn is held by the one thread that may grow the heap past heavyGrowth.
// Every worker meets a runaway file at once, and together they would exhaust memory.
var heavyTurn = make(chan struct{}, 1)

// A memoryWatch catches what the count of items misses, such as millions of empty dicts.
//
// Go measures only the whole process's heap, which in a server also grows with other work. So growth
// only stops the rules. What they held is then found as the amount by which the heap falls without them.
// If that is not most of the growth, they are run again.
type memoryWatch struct {
	leastHeap int64 // at any check so far
	fullHeap  int64 // when it stopped the rules, or 0
	hasTurn   bool
}

// A CrowdedError has stopped rules for the heap's growth, without showing that the memory was theirs. They deserve a second try.
type CrowdedError struct{ error }

func (e CrowdedError) Unwrap() error { return e.error }

func (w *memoryWatch) check(ctx context.Context, subject string) error {
	if w.growth() > heavyGrowth && !w.hasTurn {
		select {
		case heavyTurn <- struct{}{}:
			w.hasTurn = true
			runtime.GC() // what the last runaway left must not be taken for the starting level
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if w.growth() > maxGrowth+maxGrowth/4 {
		runtime.GC()
		if w.growth() > maxGrowth {
			w.fullHeap = heapBytes()
			return fmt.Errorf("%s holds over 1 GiB of memory, which is the limit", subject)
		}
	}
	return nil
}

func (w *memoryWatch) growth() int64 {
	now := heapBytes()
	if w.leastHeap == 0 || now < w.leastHeap {
		w.leastHeap = now
	}
	return now - w.leastHeap
}

// end readies w for the next trial. It reports whether the last was stopped for memory that has outlived it.
func (w *memoryWatch) end() (crowded bool) {
	if w.hasTurn {
		runtime.GC() // which also keeps the next collection from waiting for the heap to double again
		crowded = w.fullHeap > 0 && w.fullHeap-heapBytes() < maxGrowth*7/8
		<-heavyTurn
	}
	*w = memoryWatch{}
	return crowded
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
