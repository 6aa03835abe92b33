package cluster

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
)

const (
	// A worker's identity ends with this and the number of shards that it plays at once.
	slotsMark = " swingset slots="
	// The server lists a worker for five minutes, but a live one renews its poll every minute.
	pollerSeconds = 90
	rollCallTime  = 2 * time.Second
)

// A patience says how long a job waits for a missing server or worker.
type patience struct {
	atStart time.Duration // short: the user is watching, and has probably forgotten something
	midway  time.Duration // long: machines restart
	quiet   time.Duration // without a reply, before the job asks who is there
}

var usualPatience = patience{atStart: 15 * time.Second, midway: 15 * time.Minute, quiet: 4 * time.Second}

// slots returns how many shards the queue's workers can play at once. It may count
// one that has just died, so it sizes the job's window but proves nothing.
func (c *connection) slots(ctx context.Context) (int, error) {
	queue, err := c.DescribeTaskQueue(ctx, c.TaskQueue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	var latest int64 // by the server's clock, which may differ from this one
	for _, poller := range queue.GetPollers() {
		latest = max(latest, poller.GetLastAccessTime().GetSeconds())
	}
	total := 0
	for _, poller := range queue.GetPollers() {
		_, count, _ := strings.Cut(poller.GetIdentity(), slotsMark)
		if n, _ := strconv.Atoi(count); n > 0 && latest-poller.GetLastAccessTime().GetSeconds() < pollerSeconds {
			total += n
		}
	}
	return total, err
}

// rollCall returns nil if a worker answers, and otherwise says what is missing.
func (j *Job) rollCall(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	call, err := j.sendParcel(ctx, j.id+"-roll-call", nil)
	if err != nil {
		return j.explain(err)
	}
	ctx, cancel = context.WithTimeout(ctx, rollCallTime)
	defer cancel()
	if call.Get(ctx, nil) == nil {
		return nil
	}
	command := "sweep worker --temporal " + j.Address
	if j.Namespace != "default" {
		command += " --namespace " + j.Namespace
	}
	if j.TaskQueue != DefaultTaskQueue {
		command += " --task-queue " + j.TaskQueue
	}
	return fmt.Errorf("no worker answers on task queue %q; to start one: %s", j.TaskQueue, command)
}

// awaitWorker returns once a worker answers. Until then it says what is missing.
func (j *Job) awaitWorker(ctx context.Context, limit time.Duration) error {
	said := ""
	for deadline := time.Now().Add(limit); ; pause(ctx, retryEvery) {
		missing := j.rollCall(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case missing == nil && said != "":
			j.Note("a worker answers; carrying on")
			return nil
		case missing == nil:
			return nil
		case time.Now().After(deadline):
			return fmt.Errorf("gave up after %v: %w", limit, missing)
		case missing.Error() != said:
			said = missing.Error()
			j.Note(fmt.Sprintf("waiting up to %v: %s", time.Until(deadline).Round(time.Second), said))
		}
	}
}

// watch returns when the fleet has more slots than the window, when it has been
// gone too long, or when ctx ends.
func (j *Job) watch(ctx context.Context, window int) error {
	for began := time.Now(); pause(ctx, time.Second); {
		if min(time.Since(began), j.sinceAnswer()) > j.patience.quiet {
			if err := j.awaitWorker(ctx, j.patience.midway); err != nil {
				return err
			}
			began = time.Now()
		}
		if slots := j.countSlots(ctx); slots >= window && window < maxWindow {
			return errFleetGrew
		}
	}
	return ctx.Err()
}

// countSlots is slots, with a server that does not answer counted as having none.
func (j *Job) countSlots(ctx context.Context) int {
	ctx, cancel := context.WithTimeout(ctx, rollCallTime)
	defer cancel()
	slots, _ := j.slots(ctx)
	return slots
}

// pause waits, and reports whether ctx is still alive.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
