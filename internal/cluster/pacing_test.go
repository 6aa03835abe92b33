package cluster

import (
	"testing"
	"time"
)

func TestNoFleetPassesTemporalCloudsDefaultLimit(t *testing.T) {
	for window := 1; window <= maxWindow; window++ {
		p := pacingFor(window)
		if actions := float64(window) * (2/p.shard.Seconds() + 1/p.heartbeat.Seconds()); actions > 400 {
			t.Fatalf("%d shards in flight make %.0f actions a second, too near 500", window, actions)
		}
	}
	if p := pacingFor(8); p != (pacing{1500 * time.Millisecond, time.Second}) {
		t.Errorf("a small fleet has %+v", p)
	}
}

// A shard may overrun its time twofold, and first load its rules.
func TestAStoppingWorkerOutwaitsTheLongestShard(t *testing.T) {
	if wait, longest := workerOptions(1).WorkerStopTimeout, pacingFor(maxWindow).shard; wait < 2*longest+time.Minute {
		t.Errorf("it waits %v for shards of %v", wait, longest)
	}
}
