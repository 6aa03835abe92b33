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
// finishes those in hand. version is this program's, for messages.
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
	w := worker.New(c.Client, c.TaskQueue, worker.Options{
		MaxConcurrentActivityExecutionSize: slots,
		MaxConcurrentActivityTaskPollers:   min(max(slots, 2), 16),
		MaxConcurrentWorkflowTaskPollers:   4,
		MaxHeartbeatThrottleInterval:       heartbeatEvery,
		WorkerStopTimeout:                  workerTimeout,
		DeadlockDetectionTimeout:           time.Minute, // every core is busy playing
		DisableEagerActivities:             true,
		OnFatalError:                       func(err error) { once.Do(func() { fatal = c.explain(err); stop(nil) }) },
	})
	w.RegisterWorkflowWithOptions(playShard, workflow.RegisterOptions{Name: shardWorkflow})
	w.RegisterWorkflowWithOptions(holdParcel, workflow.RegisterOptions{Name: parcelWorkflow})
	w.RegisterActivityWithOptions(s.play, activity.RegisterOptions{Name: playActivity})
	if err := w.Start(); err != nil {
		return c.explain(err)
	}
	c.Note(fmt.Sprintf("worker %s is ready: server %s, namespace %s, task queue %s, shards at a time %d", processName(), c.Address, c.Namespace, c.TaskQueue, slots))
	s.watchServer(ctx)
	w.Stop()
	once.Do(func() {})
	return fatal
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
	if o.Protocol != protocolVersion {
		return nil, s.refuse(fmt.Errorf("the job is from Swingset %s, which this worker, Swingset %s, cannot serve; install the same version on both", o.Version, s.version))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for pause(ctx, heartbeatEvery) {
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
	return encode(a)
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
