package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
)

// Rules and tables may outgrow a payload, and would be wasteful in every shard.
// So they are left on the server once, in parcels, and each worker fetches them once.
const (
	parcelBytes    = 500_000
	parcelLifetime = time.Minute // a history outlives its workflow by the namespace's retention
)

func digest(packed []byte) string { return fmt.Sprintf("%x", sha256.Sum256(packed)) }

func parcels(packed []byte) [][]byte { return slices.Collect(slices.Chunk(packed, parcelBytes)) }

func parcelID(digest string, index int) string {
	return fmt.Sprintf("swingset-rules-%s-%d", digest, index)
}

func (c *connection) sendParcel(ctx context.Context, id string, content []byte) (client.WorkflowRun, error) {
	return c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID:                       id,
		TaskQueue:                c.TaskQueue,
		WorkflowExecutionTimeout: parcelLifetime,
		WorkflowTaskTimeout:      workerTimeout,
	}, parcelWorkflow, content)
}

func (c *connection) sendRules(ctx context.Context, packed []byte) error {
	name := digest(packed)
	for i, parcel := range parcels(packed) {
		if _, err := c.sendParcel(ctx, parcelID(name, i), parcel); err != nil {
			return err
		}
	}
	return nil
}

func (c *connection) fetchRules(ctx context.Context, o order) ([]byte, error) {
	var packed []byte
	for i := range o.Parcels {
		parcel, err := c.fetchParcel(ctx, parcelID(o.Rules, i))
		if _, gone := errors.AsType[*serviceerror.NotFound](err); gone {
			return nil, temporal.NewNonRetryableApplicationError("the server no longer has the rules", rulesMissing, nil)
		} else if err != nil {
			return nil, c.explain(err)
		}
		packed = append(packed, parcel...)
	}
	if digest(packed) != o.Rules {
		return nil, errors.New("the rules arrived damaged")
	}
	return packed, nil
}

func (c *connection) fetchParcel(ctx context.Context, id string) (content []byte, err error) {
	history := c.GetWorkflowHistory(ctx, id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	if !history.HasNext() {
		return nil, serviceerror.NewNotFound("the history is empty")
	}
	first, err := history.Next()
	if err != nil {
		return nil, err
	}
	err = converter.GetDefaultDataConverter().FromPayloads(first.GetWorkflowExecutionStartedEventAttributes().GetInput(), &content)
	return content, err
}
