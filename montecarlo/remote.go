package montecarlo

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

const (
	usualShardTime = 1500 * time.Millisecond
	maxPayload     = 1_000_000 // bytes; under 1.4 MB in base64
)

// A Remote has a run's trials played elsewhere, to the same digits.
type Remote struct {
	// Slots is how many shards may be out at once.
	Slots int
	// Play takes a shard to the [Worker.Play] of any worker with the same model,
	// and returns its reply. Each is at most 1 MB, unless one trial of one cell needs
	// more. A shard may be played twice. An error stops the run; a failure of the
	// model is not one, for it travels inside the reply.
	Play func(ctx context.Context, shard []byte) (reply []byte, err error)
	// ShardTime is how long a shard should take once the pace is known; 0 means 1.5 s.
	ShardTime time.Duration
}

func (remote *Remote) shardTime() time.Duration { return cmp.Or(remote.ShardTime, usualShardTime) }

// registerValues tells gob the types of parameters' values that are not Go's own.
var registerValues = sync.OnceFunc(func() {
	gob.RegisterName("list", model.List(""))
	gob.RegisterName("none", model.None)
})

type shard struct {
	Generator int
	Seed      uint64
	MaxSteps  int
	Time      time.Duration // that it should take
	Set       model.Values  // without the defaults, which the worker knows
	Varied    []string
	Spans     []shardSpan
	By        []string
	// EditsSheets leaves the defaults to the model. A span's value is then nil where it has none of its own.
	EditsSheets bool
}

type shardSpan struct {
	Values           []any // of Varied
	First, Count     int64
	Opening          bool
	SkipUnfinishedAt bool
}

// A reply has pieces for a shard's first spans: as many as time and room allowed.
type reply struct {
	Pieces []replyPiece
	Took   time.Duration
}

type replyPiece struct {
	Cell    []byte
	Failure string
	Lanes   int
}

// Play plays a shard from a [Remote], and returns the reply.
func (w *Worker) Play(ctx context.Context, request []byte) ([]byte, error) {
	registerValues()
	var job shard
	if err := gob.NewDecoder(bytes.NewReader(request)).Decode(&job); err != nil {
		return nil, fmt.Errorf("reading a shard: %w", err)
	}
	if job.Generator != distributions.GeneratorVersion {
		return nil, fmt.Errorf("the job needs generator version %d, and this worker has %d", job.Generator, distributions.GeneratorVersion)
	}
	base, err := job.base(w.model)
	if err != nil {
		return nil, err
	}
	var answer reply
	start, room := time.Now(), maxPayload-1000
	deadline := start.Add(2 * job.Time)
	for i := range job.Spans {
		p, err := w.playPacked(ctx, job.span(i, base), deadline, room)
		if err != nil {
			return nil, err
		}
		room -= p.size()
		if room < 0 && i > 0 {
			break
		}
		answer.Pieces = append(answer.Pieces, p)
		if p.Failure != "" || time.Now().After(deadline) || room < p.size() {
			break
		}
	}
	answer.Took = time.Since(start)
	return encode(answer)
}

func (p replyPiece) size() int { return len(p.Cell) + len(p.Failure) + 24 }

// playPacked plays as much of a span as will fit in room bytes, but at least one trial.
func (w *Worker) playPacked(ctx context.Context, s span, deadline time.Time, room int) (packed replyPiece, err error) {
	p, err := w.play(ctx, s, deadline)
	if err != nil {
		return packed, err
	}
	packed.Lanes = p.lanes
	if p.failure != nil {
		packed.Failure = p.failure.Error()
	}
	packed.Cell, err = p.AppendBinary(nil)
	if err == nil && packed.size() > room && p.Trials > 1 {
		s.count = (p.Trials + 3) / 4
		return w.playPacked(ctx, s, deadline, room)
	}
	return packed, err
}

// base returns the values that all of a shard's spans share.
func (job *shard) base(m model.Model) (model.Values, error) {
	if job.EditsSheets {
		return job.Set, nil
	}
	return model.Resolve(m.Params(), job.Set)
}

func (job *shard) span(i int, base model.Values) span {
	s, values := job.Spans[i], model.Values{}
	maps.Copy(values, base)
	for k, value := range s.Values[:min(len(s.Values), len(job.Varied))] {
		if value != nil || !job.EditsSheets {
			values[job.Varied[k]] = value
		}
	}
	batch := model.Batch{Values: values, Seed: job.Seed, First: s.First, MaxSteps: job.MaxSteps, SkipUnfinishedAt: s.SkipUnfinishedAt}
	return span{batch: batch, count: s.Count, by: job.By, opening: s.Opening}
}

func encode(v any) ([]byte, error) {
	var b bytes.Buffer
	registerValues()
	err := gob.NewEncoder(&b).Encode(v)
	return b.Bytes(), err
}

// pack returns a shard of as many of the first spans as fit.
func pack(r *Result, spans []span, target time.Duration) ([]byte, error) {
	set := model.Values{}
	for name := range r.Plan.Set {
		set[name] = r.base[name]
	}
	job := shard{distributions.GeneratorVersion, r.Plan.Seed, r.Plan.MaxSteps, target, set, r.Varied, make([]shardSpan, len(spans)), r.Plan.By, r.editsSheets()}
	for i, s := range spans {
		job.Spans[i] = shardSpan{make([]any, len(r.Varied)), s.batch.First, s.count, s.opening, s.batch.SkipUnfinishedAt}
		for k, name := range r.Varied {
			job.Spans[i].Values[k] = s.batch.Values[name]
		}
	}
	request, err := encode(job)
	if err == nil && len(request) > maxPayload && len(spans) > 1 {
		return pack(r, spans[:len(spans)/2], target)
	}
	return request, err
}

// play returns pieces for the first of the spans, and how long the worker took.
func (remote *Remote) play(ctx context.Context, r *Result, spans []span) ([]piece, time.Duration, error) {
	request, err := pack(r, spans, remote.shardTime())
	if err != nil {
		return nil, 0, err
	}
	response, err := remote.Play(ctx, request)
	if err != nil {
		return nil, 0, err
	}
	var answer reply
	if err := gob.NewDecoder(bytes.NewReader(response)).Decode(&answer); err != nil {
		return nil, 0, fmt.Errorf("reading a worker's reply: %w", err)
	}
	errMismatch := errors.New("a worker's reply does not match its shard")
	if len(answer.Pieces) == 0 || len(answer.Pieces) > len(spans) {
		return nil, 0, errMismatch
	}
	pieces := make([]piece, len(answer.Pieces))
	for i, packed := range answer.Pieces {
		pieces[i] = piece{Cell: new(Cell), lanes: packed.Lanes}
		if pieces[i].UnmarshalBinary(packed.Cell) != nil || pieces[i].Trials > spans[i].count {
			return nil, 0, errMismatch
		}
		if !slices.Equal(pieces[i].by, r.Plan.By) {
			return nil, 0, errors.New("a worker is too old to split metrics; upgrade it")
		}
		if packed.Failure != "" {
			pieces[i].failure = errors.New(packed.Failure)
		}
	}
	return pieces, answer.Took, nil
}
