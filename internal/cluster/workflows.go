package cluster

import (
	"bytes"
	"encoding/gob"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// The names that jobs and workers share.
const (
	shardWorkflow  = "SwingsetShard"
	parcelWorkflow = "SwingsetParcel"
	playActivity   = "SwingsetPlay"

	refusal      = "Refusal"      // the type of a worker's error that ends the job
	rulesMissing = "RulesMissing" // and of one that asks for the rules to be sent again
)

// protocolVersion changes with the encoding of orders, rules, shards or replies.
const protocolVersion = 2

const (
	shortestHeartbeat = time.Second
	missedHeartbeats  = 5                // after which a shard goes to another worker
	workerTimeout     = 5 * time.Second  // for a workflow task, after which it does too
	stopTime          = 10 * time.Minute // that a stopping worker waits for its shards
	maxPayload        = 2_000_000        // bytes; the server refuses 2 MiB
	shardLifetime     = 6 * time.Hour    // so that a killed job leaves nothing open for ever
	maxAttempts       = 10               // so that a shard which kills its worker ends the job
)

// An order goes with each shard. It is JSON, so any version of a worker can read
// enough of it to refuse it, and Temporal's own tools can show it.
type order struct {
	Protocol  int
	Generator int
	Version   string // of Swingset, which tells any two builds apart
	Rules     string // the SHA-256 of the packed rules
	Parcels   int    // that hold them
	Engine    string
	MaxSteps  int // for loading
	Heartbeat time.Duration
}

// An answer is what a worker returns for a shard.
type answer struct {
	Reply    []byte
	Engine   string
	Warnings []string
}

func playShard(ctx workflow.Context, o order, shard []byte) (packedAnswer []byte, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: shardLifetime,
		HeartbeatTimeout:    missedHeartbeats * max(o.Heartbeat, shortestHeartbeat),
		RetryPolicy: &temporal.RetryPolicy{
			InitialInterval: 100 * time.Millisecond,
			MaximumInterval: 5 * time.Second,
			MaximumAttempts: maxAttempts,
		},
	})
	err = workflow.ExecuteActivity(ctx, playActivity, o, shard).Get(ctx, &packedAnswer)
	return packedAnswer, err
}

// holdParcel does nothing. Its input stays in its history for workers to read,
// and that it ends at all shows that a worker is alive, however busy.
func holdParcel(workflow.Context, []byte) error { return nil }

// encode packs a value for a binary payload, which JSON would swell by a third.
func encode(v any) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(v)
	return b.Bytes(), err
}

func decode(data []byte, v any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(v) }
