package job

import (
	"context"
	"time"

	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// An Executor plays plans with a job's rules, here or on other machines.
type Executor interface {
	Run(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error)
	Engine() string
	Close()
}

type local struct{ model *rules.Model }

func (l local) Run(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
	return montecarlo.Run(ctx, l.model, plan, o)
}

func (l local) Engine() string { return l.model.Engine() }

func (local) Close() {}

func (j *Job) newExecutor(ctx context.Context) (Executor, error) {
	if j.options.Connect != nil {
		return j.options.Connect(ctx)
	}
	return local{j.Model}, nil
}

// Engine names the engine that has played, which on a cluster is the workers' choice.
func (j *Job) Engine() string {
	if j.IsExact() {
		return exactEngine
	}
	if j.executor == nil {
		return j.Model.Engine()
	}
	return j.executor.Engine()
}

// play plays a plan, and tells the observer how it goes.
func (j *Job) play(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
	if j.executor == nil {
		executor, err := j.newExecutor(ctx)
		if err != nil {
			return nil, err
		}
		j.executor = executor
	}
	start, before := time.Now(), j.Played
	j.observer.Started()
	defer j.observer.Stopped()
	o.Workers = j.options.Workers
	o.Progress = func(p montecarlo.Progress) {
		j.Played = before + p.Played
		j.observer.Progress(p)
	}
	result, err := j.executor.Run(ctx, plan, o)
	j.Elapsed += time.Since(start)
	return result, AsFailure(err)
}

// playAndCheckpoint is play with a last checkpoint, for a plan that more work will follow.
func (j *Job) playAndCheckpoint(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
	saved := map[int]int64{} // each cell's trials
	if o.From != nil {
		for index, cell := range o.From.Cells {
			saved[index] = cell.Trials
		}
	}
	checkpoint := o.Checkpoint
	o.Checkpoint = func(grown map[int]*montecarlo.Cell) error {
		for index, cell := range grown {
			saved[index] = cell.Trials
		}
		return checkpoint(grown)
	}
	result, err := j.play(ctx, plan, o)
	if err != nil {
		return result, err
	}
	rest := map[int]*montecarlo.Cell{}
	for index, cell := range result.Cells {
		if cell.Trials > saved[index] {
			rest[index] = cell
		}
	}
	return result, AsFailure(checkpoint(rest))
}
