package cluster

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/swingset/swingset/internal/cluster/clustertest"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

const dice = `
params = {"x": 0, "y": 0}
def trial(p):
    return {"sum": p.x + 1000 * p.y + randint(1, 6)}
`

// A site is one test's task queue.
type site struct {
	*testing.T
	server *clustertest.Server
	queue  string

	mu    sync.Mutex
	notes string
}

func (s *site) config() Config {
	return Config{Address: s.server.Address, TaskQueue: s.queue, Note: func(message string) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.notes += message + "\n"
	}}
}

func (s *site) said(words string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Count(s.notes, words)
}

// serve starts a worker, and returns a function that stops it.
func (s *site) serve(slots int) (stop func()) {
	ctx, cancel := context.WithCancel(s.Context())
	var worker sync.WaitGroup
	worker.Go(func() {
		if err := Serve(ctx, s.config(), slots, "v1.0.0"); err != nil {
			s.Error(err)
		}
	})
	stop = func() {
		cancel()
		worker.Wait()
	}
	s.Cleanup(stop)
	return stop
}

func (s *site) open(m *rules.Model) *Job {
	s.Helper()
	j, err := open(s.Context(), s.config(), m, JobOptions{Version: "v1.0.0", Warn: s.config().Note}, patience{time.Minute, time.Minute, time.Second})
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(j.Close)
	return j
}

func (s *site) requireLocalResult(j *Job, plan montecarlo.Plan) {
	s.Helper()
	got, err := j.Run(s.Context(), plan, montecarlo.Options{})
	if err != nil {
		s.Fatal(err)
	}
	s.requireLocal(got, j, plan)
}

func (s *site) requireLocal(got *montecarlo.Result, j *Job, plan montecarlo.Plan) {
	s.Helper()
	want, err := montecarlo.Run(s.Context(), j.model, plan, montecarlo.Options{})
	if err != nil {
		s.Fatal(err)
	}
	for i := range want.Cells {
		a, _ := got.Cells[i].AppendBinary(nil)
		b, _ := want.Cells[i].AppendBinary(nil)
		if len(b) == 0 || !bytes.Equal(a, b) {
			s.Fatalf("cell %d differs from the local run's", i)
		}
	}
}

func load(t *testing.T, source, table string) *rules.Model {
	t.Helper()
	m, err := rules.Load(fstest.MapFS{"game.star": {Data: []byte(source)}, "big.csv": {Data: []byte(table)}}, "game.star", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestJobs(t *testing.T) {
	clustertest.Isolate(t)
	server := clustertest.New(t)
	server.Start(t)
	for name, test := range map[string]func(*site){
		"many-cells":        testManyCells,
		"large-tables":      testLargeTables,
		"large-shards":      testLargeShards,
		"other-version":     testOtherVersion,
		"no-worker":         testNoWorker,
		"growing-fleet":     testGrowingFleet,
		"unknown-namespace": testUnknownNamespace,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(&site{T: t, server: server, queue: name})
		})
	}
}

func axis(name string, count int) montecarlo.Axis {
	a := montecarlo.Axis{Name: name}
	for i := range count {
		a.Values = append(a.Values, int64(i))
	}
	return a
}

func testManyCells(s *site) {
	rows := 100
	if testing.Short() {
		rows = 5
	}
	s.serve(2)
	j := s.open(load(s.T, dice, ""))
	s.requireLocalResult(j, montecarlo.Plan{Vary: []montecarlo.Axis{axis("x", 1000), axis("y", rows)}, Trials: 2, Seed: 1})
	if shards := j.shards.Load(); shards > 1000 {
		s.Errorf("%d shards, so they are far too small", shards)
	}
	// Temporal warns at 10,240 events or 10 MB, and fails at five times that.
	for _, shard := range s.server.Shards(s.T, s.queue, "Completed") {
		if shard.HistoryLength > 50 || shard.HistorySizeBytes > 5e6 {
			s.Errorf("a history has %d events and %d bytes", shard.HistoryLength, shard.HistorySizeBytes)
		}
	}
}

func testLargeTables(s *site) {
	var table strings.Builder
	table.WriteString("name,hp,lore\n")
	noise, lore := rand.NewChaCha8([32]byte{}), make([]byte, 1500)
	for i := range 1500 {
		_, _ = noise.Read(lore)
		fmt.Fprintf(&table, "unit%d,%d,x%s\n", i, i, base64.RawURLEncoding.EncodeToString(lore))
	}
	s.serve(1)
	j := s.open(load(s.T, "params = {}\nT = table('big.csv')\ndef trial(p):\n    return {'hp': randint(0, T['unit1499'].hp)}\n", table.String()))
	if len(j.packed) < 2<<20 {
		s.Fatalf("%d bytes would fit in one payload", len(j.packed))
	}
	for seed := range uint64(2) {
		s.requireLocalResult(j, montecarlo.Plan{Trials: 1000, Seed: seed})
	}
	if loads := s.said("playing game.star"); loads != 1 {
		s.Errorf("the worker loaded the rules %d times", loads)
	}
}

// The names of these parameters take 4.3 MB.
func testLargeShards(s *site) {
	s.serve(1)
	j := s.open(load(s.T, "params = {'p' * 450 + str(i): 1 for i in range(9500)}\ndef trial(p):\n    return {'x': randint(1, 6)}\n", ""))
	plan := montecarlo.Plan{Trials: 10, Set: model.Values{}}
	s.requireLocalResult(j, plan)
	for _, p := range j.model.Params() {
		plan.Set[p.Name] = int64(2)
	}
	if _, err := j.Run(s.Context(), plan, montecarlo.Options{}); err == nil || !strings.Contains(err.Error(), "Temporal carries at most 2 MB") {
		s.Errorf("with every parameter set: %v", err)
	}
}

func testOtherVersion(s *site) {
	s.serve(1)
	for want, change := range map[string]func(*order){
		"v1.0.0, rolls with generator version 99, and this worker, Swingset v1.0.0": func(o *order) { o.Generator = 99 },
		"from Swingset v1.0.1, which this worker, Swingset v1.0.0":                  func(o *order) { o.Version = "v1.0.1" },
		"cannot serve": func(o *order) { o.Protocol++ },
		"quantum":      func(o *order) { o.Engine = "quantum" },
	} {
		j := s.open(load(s.T, dice, ""))
		change(&j.order)
		_, err := j.Run(s.Context(), montecarlo.Plan{Trials: 1}, montecarlo.Options{})
		if err == nil || !strings.Contains(err.Error(), "refuses the job") || !strings.Contains(err.Error(), want) {
			s.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
	if refusals := s.said("refuses the job"); refusals != 4 {
		s.Errorf("%d refusals of 4 shards, so some were retried", refusals)
	}
}

// The server still lists a worker that has gone, which must deceive no job.
func testNoWorker(s *site) {
	stop := s.serve(1)
	j := s.open(load(s.T, dice, ""))
	stop()
	want := `no worker answers on task queue "no-worker"; to start one: sweep worker --temporal ` + s.server.Address + " --task-queue no-worker"
	if _, err := open(s.Context(), s.config(), j.model, JobOptions{}, patience{}); err == nil || !strings.Contains(err.Error(), want) {
		s.Errorf("at the start: %v", err)
	}
	j.patience = patience{}
	if partial, err := j.Run(s.Context(), montecarlo.Plan{Trials: 1}, montecarlo.Options{}); partial == nil || err == nil || !strings.Contains(err.Error(), want) {
		s.Errorf("midway: %v", err)
	}

	j.patience.midway = time.Minute
	var late sync.WaitGroup
	defer late.Wait()
	late.Go(func() {
		for s.said(want) == 0 && pause(s.Context(), 100*time.Millisecond) {
		}
		s.serve(1)
	})
	s.requireLocalResult(j, montecarlo.Plan{Trials: 100})
}

// An endless run is stopped once it has played on with a second worker.
func testGrowingFleet(s *site) {
	s.serve(1)
	j := s.open(load(s.T, dice, ""))
	j.order.Engine = "interpreter"
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	var played int64
	plan := montecarlo.Plan{Set: model.Values{"x": int64(5)}, Trials: 1e12, Seed: 3}
	got, err := j.Run(ctx, plan, montecarlo.Options{Progress: func(p montecarlo.Progress) {
		switch {
		case p.Played != p.Trials:
			s.Errorf("the progress is %+v", p)
			cancel()
		case played == 0 && p.Played > 0:
			s.serve(2)
		case p.Played > played && s.said(errFleetGrew.Error()) > 0:
			cancel()
		}
		played = p.Played
	}})
	if !errors.Is(err, context.Canceled) {
		s.Fatal(err)
	}
	plan.Trials = got.Cells[0].Trials
	s.requireLocal(got, j, plan)
}

func testUnknownNamespace(s *site) {
	config := s.config()
	config.Namespace = "nowhere"
	if _, err := connect(s.Context(), config, "test"); err == nil || !strings.Contains(err.Error(), `has no namespace "nowhere"`) {
		s.Errorf("got %v", err)
	}
}
