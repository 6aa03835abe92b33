package serve

import (
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// drag sends a state as a moving slider does: it hangs up at the first figure.
func (s *served) drag(st state) {
	s.stream("play", playRequest{State: st}, func(e event) bool { return e.Cards == nil })
}

// awaitIdle waits until no goroutine is playing, compiling or drawing.
func awaitIdle(t testing.TB) {
	t.Helper()
	awaitGone(t, "swingset/montecarlo", "serve.(*Server).play", "serve.(*show)")
}

// awaitGone waits until no goroutine is in any of those packages or functions.
func awaitGone(t testing.TB, names ...string) {
	t.Helper()
	stacks := make([]byte, 1<<20)
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		all := string(stacks[:runtime.Stack(stacks, true)])
		if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(all, name) }) {
			return
		}
		if time.Since(start) > time.Minute {
			t.Fatalf("it is still at work:\n%s", all)
		}
	}
}

func heldBytes(t testing.TB) int64 {
	awaitIdle(t)
	http.DefaultClient.CloseIdleConnections()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMemoryIsLevelAfterAThousandDrags(t *testing.T) {
	s := serveFiles(t, "s.yaml", map[string]string{"s.yaml": "rules: arena.py\ntrials: 64\n"})
	s.cells = newRecent[cellKey, snapshots](keptSummaries / 32) // so that it is full after the first drags
	dragThrough := func(from, to int) {
		for i := from; i < to; i++ {
			st := setting(fmt.Sprint("aim=", 0.3+float64(i)/2000), fmt.Sprint("roster.Footman.hp=", 30+i%97))
			st.Along = "night"
			s.drag(st)
		}
	}
	dragThrough(0, 150)
	before, goroutines := heldBytes(t), runtime.NumGoroutine()
	dragThrough(150, 1150)
	after := heldBytes(t)
	t.Logf("it held %d kB before 1,000 drags and %d kB after", before>>10, after>>10)
	// The rules keep up to 16 edited copies, so the level wavers. To keep one cell for each drag would add over 30 MB.
	if after > before+3<<20 || runtime.NumGoroutine() > goroutines+4 {
		t.Errorf("it went from %d to %d bytes, and from %d to %d goroutines", before, after, goroutines, runtime.NumGoroutine())
	}
}

func TestWorkEndsWithItsRequest(t *testing.T) {
	s := serveFiles(t, "s.yaml", map[string]string{"s.yaml": "rules: arena.py\nbuilds: roster.xlsx\ntrials: 1e12\n"})
	s.stream("play", playRequest{}, func(e event) bool {
		if e.Panel != nil && (e.Panel.Settled || !strings.HasSuffix(e.Panel.Status, "so far")) && e.Panel.Name != "curve" {
			t.Errorf("%s is settled after %q", e.Panel.Name, e.Panel.Status)
		}
		return e.Panel == nil || e.Panel.Name != "matchups"
	})
	awaitIdle(t)
}
