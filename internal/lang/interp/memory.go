package interp

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
)

const (
	heavyGrowth = 384 << 20
	maxGrowth   = 1 << 30
)

// heavyTurn is held by the one thread that may grow the heap past heavyGrowth.
// Every worker meets a runaway file at once, and together they would exhaust memory.
var heavyTurn = make(chan struct{}, 1)

// A memoryWatch catches what the count of items misses, such as millions of empty
// dicts. It sees only the whole process's heap, so it goes by how far that has grown.
type memoryWatch struct {
	leastHeap int64 // at any check so far
	hasTurn   bool
}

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

// end readies w for the next trial.
func (w *memoryWatch) end() {
	if w.hasTurn {
		runtime.GC() // or the next collection would wait for the heap to double again
		<-heavyTurn
	}
	*w = memoryWatch{}
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
