package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// maxWindow bounds the shards in flight, each of which holds a long poll on the server.
const maxWindow = 1000

var errFleetGrew = errors.New("more workers have joined")

// JobOptions are what workers need, besides the rules, to load them as the job did.
type JobOptions struct {
	Engine   string
	MaxSteps int
	Version  string               // of this program, which every worker must have
	Warn     func(message string) // is given each of the workers' warnings once
}

// A Job plays one model's plans on a cluster.
type Job struct {
	*connection
	id       string
	model    *rules.Model
	packed   []byte // the rules
	order    order
	warn     func(message string)
	patience patience
	shards   atomic.Int64

	throttled sync.Once

	sending sync.Mutex // held while the rules are sent again
	sent    time.Time

	mu       sync.Mutex
	answered time.Time
	warnings map[string]bool
	engines  map[string]bool
}

// Open sends a model to the cluster, and returns once a worker has answered.
func Open(ctx context.Context, config Config, m *rules.Model, o JobOptions) (*Job, error) {
	return open(ctx, config, m, o, usualPatience)
}

func open(ctx context.Context, config Config, m *rules.Model, o JobOptions, p patience) (*Job, error) {
	packed, err := packRules(m)
	if err != nil {
		return nil, err
	}
	c, err := connect(ctx, config, processName())
	if err != nil {
		return nil, err
	}
	j := &Job{
		connection: c, id: "swingset-" + strings.ToLower(rand.Text()[:12]), model: m, packed: packed, warn: o.Warn, patience: p,
		warnings: map[string]bool{}, engines: map[string]bool{},
		order: order{
			Protocol: protocolVersion, Generator: distributions.GeneratorVersion, Version: o.Version,
			Rules: digest(packed), Parcels: len(parcels(packed)), Engine: o.Engine, MaxSteps: o.MaxSteps,
		},
	}
	if err := j.awaitWorker(ctx, p.atStart); err != nil {
		j.terminate(j.id + "-roll-call")
		c.Close()
		return nil, err
	}
	if err := j.sendRules(ctx, packed); err != nil {
		c.Close()
		return nil, cmp.Or(ctx.Err(), c.explain(err))
	}
	return j, nil
}

// Close ends the job's connection. No shard outlives the Run that started it.
func (j *Job) Close() { j.Client.Close() }

// Run is [montecarlo.Run] on the cluster. When workers join, it starts afresh from
// what has been played, with room for them.
func (j *Job) Run(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
	if report := o.Progress; report != nil {
		// A fresh start drops the shards that came back ahead of their turn, so Played counts the trials kept.
		var first sync.Once
		var resumed int64
		o.Progress = func(p montecarlo.Progress) {
			first.Do(func() { resumed = p.Trials - p.Played })
			p.Played = p.Trials - resumed
			report(p)
		}
	}
	for {
		result, err := j.runWindow(ctx, plan, o)
		if !errors.Is(err, errFleetGrew) {
			return result, err
		}
		j.Note(err.Error())
		o.From = cmp.Or(result, o.From)
	}
}

// runWindow keeps more shards out than the fleet has slots, so that a worker
// never waits for a reply to travel here and the next shard back.
func (j *Job) runWindow(parent context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
	slots := max(j.countSlots(parent), 1)
	window := min(slots+slots/4+1, maxWindow)
	ctx, stop := context.WithCancelCause(parent)
	var watcher sync.WaitGroup
	watcher.Go(func() { stop(j.watch(ctx, window)) })
	defer watcher.Wait()
	defer stop(nil)

	pacing, order := pacingFor(window), j.order
	order.Heartbeat = pacing.heartbeat
	play := func(ctx context.Context, shard []byte) ([]byte, error) { return j.play(ctx, order, shard) }
	o.Remote = &montecarlo.Remote{Slots: window, Play: play, ShardTime: pacing.shard}
	result, err := montecarlo.Run(ctx, j.model, plan, o)
	if errors.Is(err, context.Canceled) && parent.Err() == nil {
		err = context.Cause(ctx)
	}
	return result, err
}

// Engine names the engines that the workers have used.
func (j *Job) Engine() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return cmp.Or(strings.Join(slices.Sorted(maps.Keys(j.engines)), "+"), j.model.Engine())
}

func (j *Job) record(a answer) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.answered, j.engines[a.Engine] = time.Now(), true
	for _, warning := range a.Warnings {
		if !j.warnings[warning] {
			j.warnings[warning] = true
			j.warn(warning)
		}
	}
}

func (j *Job) sinceAnswer() time.Duration {
	j.mu.Lock()
	defer j.mu.Unlock()
	return time.Since(j.answered)
}
