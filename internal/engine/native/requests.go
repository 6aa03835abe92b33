package native

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// What the code may ask of Go when it yields.
const (
	requestEnd        = iota
	requestLook       // its fuel has run out
	requestPause      // it has worked on long lists for a while
	requestRetire     // the chosen lanes have ended their trials
	requestRoom       // the chosen lanes want more of the heap
	requestRoomForOne // likewise, where chosen is the number of a lane
	requestSort
	firstOwnRequest // this and all later ones are for a node
)

// A request has Go work out a node in the chosen lanes.
type request struct {
	node     ir.Value
	operands int
}

// maxUncountedPasses bounds the loops that count no steps. Past it, the trials in the machine are trapped.
const maxUncountedPasses = 1 << 22

// errMayBeLate says that a bound on some trial's steps has passed the limit.
var errMayBeLate = errors.New("native: a trial may be near the step limit")

// A run is some code at work on part of a batch.
type run struct {
	*Machine
	*code
	frame  []uint64
	batch  lanes.Batch
	offset int // of its first trial in the batch

	startedAtLook uint64
	stalled       float64 // the passes made since a trial last started
}

// serve runs the code, and does what it asks, until its trials have ended.
func (r *run) serve(ctx context.Context) error {
	for {
		r.frame[lir.HeapWord] = uint64(addressOf(r.arena.words))
		r.mapping.run(r.frame)
		switch number, chosen := r.frame[lir.RequestWord], r.frame[r.chosen]; number {
		case requestEnd:
			return ctx.Err()
		case requestLook:
			if err := ctx.Err(); err != nil {
				return err
			}
			r.watchProgress()
		case requestPause:
			if err := ctx.Err(); err != nil {
				return err
			}
		case requestRetire:
			if r.frame[r.dead]&r.frame[r.late] != 0 && !r.program.isExact {
				return errMayBeLate
			}
			r.retire(chosen)
		case requestRoom:
			r.findRoom(chosen)
		case requestRoomForOne:
			r.findRoom(1 << chosen)
		case requestSort:
			r.arena.sort(r.frame[r.sorted], r.frame[r.sorted+1])
		default:
			r.call(&r.requests[number], chosen)
		}
	}
}

func (r *run) watchProgress() {
	if r.frame[r.started] != r.startedAtLook {
		r.startedAtLook, r.stalled = r.frame[r.started], 0
	}
	r.stalled += fuelPerLook / float64(r.longestPass)
	if r.stalled <= lanes.Width*float64(r.program.maxSteps)+maxUncountedPasses {
		return
	}
	for lane := range r.width {
		r.frame[r.failed+lane] = 1
	}
}

func (r *run) retire(chosen uint64) {
	for ; chosen != 0; chosen &= chosen - 1 {
		lane := bits.TrailingZeros64(chosen)
		position := r.offset + int(r.frame[r.positions+lane])
		r.frame[r.failed+lane] = 0
		if r.frame[r.dead]>>lane&1 == 0 {
			r.copyOutputs(lane, position)
			continue
		}
		if r.frame[r.late]>>lane&1 == 0 {
			r.exceptions.Trapped = append(r.exceptions.Trapped, position)
		} else {
			r.exceptions.Unfinished = append(r.exceptions.Unfinished, position)
		}
		for _, list := range r.batch.Lists {
			if list != nil {
				list.Set(position, nil) // other code may have finished this trial while it was being timed
			}
		}
	}
}

func (r *run) copyOutputs(lane, position int) {
	for i, out := range r.batch.Outputs {
		word := r.frame[r.rows[i]+lane]
		if out != nil {
			out[position] = math.Float64frombits(word)
		} else if math.IsNaN(math.Float64frombits(word)) {
			r.numbers = r.arena.appendNumbers(r.numbers[:0], r.arena.items(r.arena.words[uint32(word)]))
			r.batch.Lists[i].Set(position, r.numbers)
		}
	}
}

func (r *run) findRoom(chosen uint64) {
	for ; chosen != 0; chosen &= chosen - 1 {
		lane := bits.TrailingZeros64(chosen)
		if r.arena.enlarge(lane, int(r.frame[r.wanted+lane])) {
			r.showRegion(lane)
		} else {
			r.frame[r.failed+lane] = 1
		}
	}
}

// showRegion tells the code where a lane's empty region is.
func (r *run) showRegion(lane int) {
	region := r.arena.regions[lane]
	r.frame[r.floor+lane] = uint64(region.floor)
	r.frame[r.used+lane] = uint64(region.floor)
	r.frame[r.ceiling+lane] = uint64(region.ceiling)
}

func (r *run) call(q *request, chosen uint64) {
	apply := r.function(q.node)
	for ; chosen != 0; chosen &= chosen - 1 {
		lane := bits.TrailingZeros64(chosen)
		r.numbers = r.numbers[:0]
		for _, row := range r.rows[:q.operands] {
			r.numbers = append(r.numbers, math.Float64frombits(r.frame[row+lane]))
		}
		result, ok := apply(r.numbers)
		r.frame[r.rows[0]+lane] = math.Float64bits(result)
		if !ok {
			r.frame[r.failed+lane] = 1
		}
	}
}
