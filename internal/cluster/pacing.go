package cluster

import "time"

// A pacing keeps a job's calls to the server few, however large its fleet. Temporal Cloud
// counts an action for each workflow, activity and heartbeat, and by default allows a
// namespace 500 a second.
type pacing struct {
	shard     time.Duration // that one should take
	heartbeat time.Duration
}

// pacingFor returns the pacing for a number of shards in flight. Past a hundred, each
// grows in proportion. With two actions and three heartbeats for a shard, that makes
// 100 × 5 / 1.5 s = 333 actions a second at most.
func pacingFor(window int) pacing {
	const shortest, smallFleet = 1500 * time.Millisecond, 100
	shard := shortest * time.Duration(max(window, smallFleet)) / smallFleet
	return pacing{shard: shard, heartbeat: max(shortestHeartbeat, shard/3)}
}
