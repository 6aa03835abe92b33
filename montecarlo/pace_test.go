package montecarlo

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/swingset/swingset/model"
)

func TestBatchSizes(t *testing.T) {
	for name, c := range map[string]struct {
		perTrial time.Duration
		lanes    int
		metrics  int
		want     int64
	}{
		"quick trials fill the cache":              {time.Microsecond, 64, 2, 8192},
		"slow trials, one at a time, take 0.1 s":   {10 * time.Millisecond, 0, 2, 10},
		"very slow ones go singly":                 {time.Second, 0, 2, 1},
		"long trials on lanes get 64 to a lane":    {time.Millisecond, 64, 2, 64 * 64},
		"longer ones get what takes five seconds":  {4 * time.Millisecond, 64, 2, 1250},
		"the longest still get 8 to a lane":        {time.Second, 64, 2, 8 * 64},
		"many metrics are bound by 2 MB of values": {time.Millisecond, 64, 1023, 256},
	} {
		size := int64(probeTrials)
		for range 10 {
			size = pace{size, time.Duration(size) * c.perTrial, c.lanes}.nextBatch(size, c.metrics)
		}
		if size != c.want {
			t.Errorf("%s: the size settles at %d, want %d", name, size, c.want)
		}
	}
}

func TestSlowJoinsLengthenHandOuts(t *testing.T) {
	const target = 50 * time.Millisecond
	for join, want := range map[time.Duration]time.Duration{
		time.Millisecond:      target,
		30 * time.Millisecond: 300 * time.Millisecond,
		time.Minute:           time.Second,
	} {
		if got := spanTime(target, join); got != want {
			t.Errorf("after a join of %v, a hand-out takes %v, want %v", join, got, want)
		}
	}
}

// handOuts returns the sizes that one cell is cut into, when each trial is said to take 1 ms.
func handOuts(t *testing.T, trials int64, lanes int) (sizes []int64) {
	layout, err := NewResult(nil, Plan{Trials: trials})
	if err != nil {
		t.Fatal(err)
	}
	s := newScheduler(layout, layout.Cells)
	s.slots, s.maxSpans, s.target = 1, 1, 50*time.Millisecond
	for {
		spans := s.take(nil, 0)
		if len(spans) == 0 {
			return sizes
		}
		count := spans[0].count
		sizes = append(sizes, count)
		s.give(spans, []piece{{Cell: &Cell{Trials: count}, lanes: lanes}}, time.Duration(count)*time.Millisecond)
	}
}

func TestHandOutsOfLongTrialsFillTheLanes(t *testing.T) {
	// After a first few to learn the pace, the rest of the probe, and then 64 trials to a lane.
	if got, want := handOuts(t, 10_000, 64), []int64{16, 240, 4096, 4096, 1552}; !slices.Equal(got, want) {
		t.Errorf("with lanes: %v, want %v", got, want)
	}
	if got := handOuts(t, 10_000, 0); slices.Max(got) > 1000 {
		t.Errorf("without lanes, some hand-outs take over a second: %v", got)
	}
}

// stalling leaves every tenth trial unfinished, and notes the batches that ask where.
type stalling struct{ asked []int64 }

func (s *stalling) Params() []model.Param   { return nil }
func (s *stalling) NewPlayer() model.Player { return s }

func (s *stalling) Play(_ context.Context, batch model.Batch, out *model.Outcomes) error {
	out.Reset(batch.Count)
	for position := range batch.Count {
		if (batch.First+int64(position))%10 == 9 {
			out.Unfinished = append(out.Unfinished, position)
		}
	}
	if len(out.Unfinished) > 0 && !batch.SkipUnfinishedAt {
		s.asked = append(s.asked, batch.First+int64(out.Unfinished[0]))
		out.UnfinishedAt = "fight.star:7"
	}
	return nil
}

func TestOnlyACellsFirstUnfinishedTrialIsLocated(t *testing.T) {
	for _, remote := range []bool{false, true} {
		m, o := new(stalling), Options{Workers: 1}
		if remote {
			o.Remote = &Remote{Slots: 1, Play: NewWorker(m).Play}
		}
		r, err := Run(t.Context(), m, Plan{Trials: 100_000}, o)
		if err != nil {
			t.Fatal(err)
		}
		cell := r.Cells[0]
		if !slices.Equal(m.asked, []int64{9}) || cell.UnfinishedAt != "fight.star:7" || cell.FirstUnfinished != 9 || cell.Unfinished != 10_000 {
			t.Errorf("remote = %v: located trials %v, and the cell is %+v", remote, m.asked, cell)
		}
	}
}
