package exact

import (
	"context"

	"github.com/swingset/swingset/internal/ir"
)

// Work is counted, not timed, so that the same rules are solved or refused on every machine. Its unit is about a nanosecond.
const (
	costOfInstruction = 3
	costOfInference   = 15
	costOfLookup      = 30
	costOfCall        = 100
	costOfEdge        = 35
	costOfKeyByte     = 4
	costOfState       = 600
	costOfNode        = 500
	costOfFlow        = 2 // along one edge

	// maxWork is for all of an answer. Exploring stops well before that, to leave enough for solving what it has found.
	maxWork = 6_500_000_000
)

const (
	bytesOfState = 230 // with its share of the tables that solve the graph
	bytesOfEdge  = 16
	bytesOfLabel = 150
	// maxBytes leaves room under 4 GiB for slices that grow, and for the collector.
	maxBytes = 1000 << 20
	// largeBytes is the size from which only one answer is worked on at a time.
	largeBytes = 64 << 20
)

// largeTurn is held by the one solver that may grow large, so that solving many cells at once takes little more memory than one.
var largeTurn = make(chan struct{}, 1)

// A budget counts a solver's work and memory. Going past it unwinds the solver, as the end of its context does.
type budget struct {
	ctx         context.Context
	work, bytes int
	withheld    int // see [Budget]
	limit       int // of work, for the present attempt
	nextCheck   int
	isLarge     bool
	at          ir.Value // what to blame
}

// An abort is what a solver panics with to unwind.
type abort struct{ err error }

// An overrun is the error of an attempt that needs too much.
type overrun struct {
	at     ir.Value
	states int
}

func (*overrun) Error() string { return "too many states" }

func (b *budget) spend(work int) {
	b.work += work
	if b.work >= b.nextCheck {
		b.check()
	}
}

func (b *budget) check() {
	b.nextCheck = b.work + 1_000_000
	if b.bytes > largeBytes && !b.isLarge {
		select {
		case largeTurn <- struct{}{}:
			b.isLarge = true
		case <-b.ctx.Done():
		}
	}
	if err := b.ctx.Err(); err != nil {
		panic(abort{err})
	}
	if b.work > b.limit || b.bytes > maxBytes*5/4 {
		panic(abort{&overrun{at: b.at}})
	}
}

func (b *budget) left() int { return b.limit - b.work }

func (b *budget) release() {
	if b.isLarge {
		<-largeTurn
	}
}

// attempt runs f with at most so much more work, and returns what stopped it.
func (b *budget) attempt(work int, f func()) (err error) {
	b.limit, b.bytes = min(b.work+work, maxWork), 0
	defer func() {
		fault := recover()
		if stopped, ok := fault.(abort); ok {
			err = stopped.err
		} else if fault != nil {
			panic(fault)
		}
	}()
	b.check()
	f()
	return nil
}
