package cluster

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/swingset/swingset/distributions"
)

// Without the cache no workflow is tied to one worker, so none waits for a dead one.
// Replaying a history of a dozen events costs nothing.
var disableWorkflowCache = sync.OnceFunc(func() { worker.SetStickyWorkflowCacheSize(0) })

type server struct {
	*connection
	version string
	models  shelf
}

// Serve plays jobs' shards, slots of them at a time, until ctx ends. It then
// finishes those in hand. It refuses jobs from any version but the given one.
func Serve(ctx context.Context, config Config, slots int, version string) error {
	disableWorkflowCache()
	c, err := connect(ctx, config, fmt.Sprint(processName(), slotsMark, slots))
	if err != nil {
		return err
	}
	defer c.Close()
	s := &server{connection: c, version: version}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var fatal error
	var once sync.Once
	options := workerOptions(slots)
	options.OnFatalError = func(err error) {
		once.Do(func() {
			fatal = c.explain(err)
			stop(nil)
		})
	}
	w := worker.New(c.Client, c.TaskQueue, options)
	w.RegisterWorkflowWithOptions(playShard, workflow.RegisterOptions{Name: shardWorkflow})
	w.RegisterWorkflowWithOptions(holdParcel, workflow.RegisterOptions{Name: parcelWorkflow})
	w.RegisterActivityWithOptions(s.play, activity.RegisterOptions{Name: playActivity})
	if err := w.Start(); err != nil {
		return c.explain(err)
	}
	c.Note(fmt.Sprintf("worker %s is ready: server %s, namespace %s, task queue %s, shards at a time %d", processName(), c.Address, c.Namespace, c.TaskQueue, slots))
	s.watchServer(ctx)
	c.Note("stopping once the shards in hand are done; press Ctrl-C again to leave them to another worker")
	w.Stop()
	once.Do(func() {})
	return fatal
}

func workerOptions(slots int) worker.Options {
	return worker.Options{
		MaxConcurrentActivityExecutionSize: slots,
		MaxConcurrentActivityTaskPollers:   min(max(slots, 2), 16),
		MaxConcurrentWorkflowTaskPollers:   4,
		MaxHeartbeatThrottleInterval:       shortestHeartbeat,
		WorkerStopTimeout:                  stopTime,
		DeadlockDetectionTimeout:           time.Minute, // every core is busy playing
		DisableEagerActivities:             true,
	}
}

// watchServer says when the server goes and comes back, until ctx ends.
func (s *server) watchServer(ctx context.Context) {
	for lost := false; pause(ctx, dialTimeout); {
		limited, cancel := context.WithTimeout(ctx, dialTimeout)
		_, err := s.slots(limited)
		cancel()
		switch {
		case err != nil && !lost && ctx.Err() == nil:
			s.Note("still trying: " + s.explain(err).Error())
		case err == nil && lost:
			s.Note("the server is back")
		}
		lost = err != nil
	}
}

// play is the activity. A failure of the rules in a trial is part of its answer, so is not retried.
func (s *server) play(ctx context.Context, o order, shard []byte) ([]byte, error) {
	if o.Generator != distributions.GeneratorVersion {
		return nil, s.refuse(fmt.Errorf("the job, from Swingset %s, rolls with generator version %d, and this worker, Swingset %s, with %d; install the same version on both",
			o.Version, o.Generator, s.version, distributions.GeneratorVersion))
	}
	// Any build may mend a value, and the cells of one result must agree.
	if o.Protocol != protocolVersion || o.Version != s.version {
		return nil, s.refuse(fmt.Errorf("the job is from Swingset %s, which this worker, Swingset %s, cannot serve; install the same version on both", o.Version, s.version))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	heartbeat := max(o.Heartbeat, shortestHeartbeat)
	o.Heartbeat = 0 // the same model serves at any pace
	go func() {
		for pause(ctx, heartbeat) {
			activity.RecordHeartbeat(ctx)
		}
	}()
	m, err := s.models.get(o, func() (*loaded, error) { return s.load(ctx, o) })
	if err != nil {
		return nil, err
	}
	a, err := m.play(ctx, shard)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, s.refuse(err)
	}
	packed, err := encode(a)
	if len(packed) > maxPayload {
		return nil, s.refuse(tooLarge("the summary of one trial", len(packed), "report fewer metrics"))
	}
	return packed, err
}

func (s *server) load(ctx context.Context, o order) (*loaded, error) {
	packed, err := s.fetchRules(ctx, o)
	if err != nil {
		return nil, err
	}
	m, err := loadRules(packed, o)
	if err != nil {
		return nil, s.refuse(err)
	}
	s.Note("playing " + m.name)
	return m, nil
}

// refuse returns an error that ends the job at once, since a retry would meet it again.
func (s *server) refuse(reason error) error {
	message := fmt.Sprintf("worker %s refuses the job: %v", processName(), reason)
	s.Note(message)
	return temporal.NewNonRetryableApplicationError(message, refusal, nil)
}
