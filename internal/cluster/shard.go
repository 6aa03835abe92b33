package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"google.golang.org/grpc/codes"
)

const (
	retryEvery = 500 * time.Millisecond
	// The SDK backs off for longer and longer within a call. A fresh call notices
	// sooner that a server is back.
	callTime      = 20 * time.Second
	terminateTime = 2 * time.Second
)

// play sees one shard through whatever befalls the server and the workers. Each
// shard returns once, so it is counted once however often it was played.
func (j *Job) play(ctx context.Context, o order, shard []byte) ([]byte, error) {
	if len(shard) > maxPayload {
		return nil, tooLarge("the list of one cell's settings", len(shard), "set or vary fewer parameters")
	}
	id := fmt.Sprintf("%s-%d", j.id, j.shards.Add(1))
	for {
		began := time.Now()
		packed, err := j.attempt(ctx, id, o, shard)
		if err == nil {
			var a answer
			if err := decode(packed, &a); err != nil {
				return nil, fmt.Errorf("reading a worker's answer: %w", err)
			}
			j.record(a)
			return a.Reply, nil
		}
		if ctx.Err() == nil {
			if err := j.mend(ctx, err, began); err != nil {
				return nil, err
			}
		}
		if !pause(ctx, retryEvery) {
			j.terminate(id)
			return nil, ctx.Err()
		}
	}
}

func tooLarge(what string, size int, advice string) error {
	return fmt.Errorf("%s takes %.1f MB, and Temporal carries at most %d MB at once; %s, or run without --temporal", what, float64(size)/1e6, maxPayload/1_000_000, advice)
}

// attempt starts a shard's workflow, or joins it if it is running or done, and waits a while for it.
func (j *Job) attempt(ctx context.Context, id string, o order, shard []byte) (packed []byte, err error) {
	// A start that Ctrl-C cut short could land after the call that should end it.
	starting, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTime)
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(terminateTime, cancel) })()
	run, err := j.ExecuteWorkflow(starting, client.StartWorkflowOptions{
		ID:                       id,
		TaskQueue:                j.TaskQueue,
		WorkflowIDReusePolicy:    enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
		WorkflowExecutionTimeout: shardLifetime,
		WorkflowTaskTimeout:      workerTimeout,
	}, shardWorkflow, o, shard)
	if err != nil {
		return nil, err
	}
	// Only the workflow's own end may end this wait: a failure that fell between
	// two attempts would be started again, and never reported.
	for {
		waiting, cancel := context.WithTimeout(ctx, callTime)
		err = run.Get(waiting, &packed)
		again := err != nil && waiting.Err() != nil && ctx.Err() == nil
		if cancel(); !again {
			return packed, err
		}
	}
}

// mend prepares another attempt at a shard, or returns the error that ends the job.
func (j *Job) mend(ctx context.Context, err error, began time.Time) error {
	failure, ended := errors.AsType[*temporal.WorkflowExecutionError](err)
	if !ended {
		if code(err) == codes.ResourceExhausted {
			j.throttled.Do(func() { j.Note("still trying, though the server turns shards away: " + j.scrub(err).Error()) })
		}
		if isPassing(err) {
			return nil
		}
		return j.explain(err)
	}
	fromWorker, _ := errors.AsType[*temporal.ApplicationError](err)
	_, inActivity := errors.AsType[*temporal.ActivityError](err)
	switch {
	case fromWorker != nil && fromWorker.Type() == rulesMissing:
		return j.sendRulesAgain(ctx, began)
	case fromWorker != nil && fromWorker.Type() == refusal:
		return errors.New(fromWorker.Message())
	case temporal.IsCanceledError(err) || temporal.IsTerminatedError(err):
		return errors.New("one of the job's shards was stopped on the Temporal server")
	case temporal.IsTimeoutError(err) && inActivity:
		return fmt.Errorf("workers died or fell silent %d times on one shard; they may be running out of memory", maxAttempts)
	}
	return j.scrub(fmt.Errorf("a shard failed on the cluster: %v", failure.Unwrap()))
}

// sendRulesAgain sends the rules, unless another shard has had them sent since this one began.
func (j *Job) sendRulesAgain(ctx context.Context, began time.Time) error {
	j.sending.Lock()
	defer j.sending.Unlock()
	if j.sent.After(began) {
		return nil
	}
	err := j.sendRules(ctx, j.packed)
	if err == nil {
		j.sent = time.Now()
	} else if ctx.Err() == nil && !isPassing(err) {
		return j.explain(err)
	}
	return nil
}

// terminate ends a workflow if it is open. Unlike a cancellation, that needs no
// worker; one that is playing the shard hears of it at its next heartbeat.
func (j *Job) terminate(id string) {
	ctx, cancel := context.WithTimeout(context.Background(), terminateTime)
	defer cancel()
	_ = j.TerminateWorkflow(ctx, id, "", "the job no longer needs it") // if this fails, its lifetime ends it
}
