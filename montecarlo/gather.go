package montecarlo

import (
	"fmt"
	"math"
	"slices"
	"unique"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

// A gatherer adds up the batches of one piece: every column, over all its trials and over each split.
// Its zero value is ready.
type gatherer struct {
	tracks   map[trackKey]*track
	subsets  []subset  // of the present batch
	gated    []float64 // a column's values in one of them
	admitted int       // tracks
	// tallies holds what is known of each tally in this piece, by its total's role.
	tallies map[role]*tallyTrack
}

type trackKey struct {
	name string // without the split
	kind model.Kind
	role
}

// A track gathers one metric. It is kept from piece to piece, for its buffers.
type track struct {
	distributions.Accumulator
	gap      int64 // see cellMetric
	listed   bool  // whether a key is among its tally's, in this piece
	admitted bool  // whether it is in a split, and has had a value in this piece
	latest   int64 // the first trial of the latest batch that had it
}

type tallyTrack struct {
	first int64 // the lowest trial that had it in the batches before this one, or noGap
	keys  []*track
}

// isOverfull reports whether the piece should end, so that the catalogue can check its number of metrics.
func (g *gatherer) isOverfull() bool {
	return len(g.tracks)-g.admitted > model.MaxMetrics || g.admitted > maxSplitMetrics
}

// add takes a batch, which divide has seen.
func (g *gatherer) add(first int64, out *model.Outcomes) {
	g.addSubsetOf(subset{}, first, out)
	for _, s := range g.subsets {
		if !s.ofTotal {
			g.track(trackKey{s.By, model.Number, role{split: s.Split}}).AddNumbers(first, s.gate)
		}
		g.addSubsetOf(s, first, out)
	}
}

func (g *gatherer) addSubsetOf(s subset, first int64, out *model.Outcomes) {
	for _, c := range out.Columns {
		key, values := trackKey{c.Name, c.Kind, role{c.Part, s.Split}}, g.gate(s, c.Values)
		if s.By != "" && !g.admit(key, s, values) {
			continue
		}
		t := g.track(key)
		switch c.Kind {
		case model.Number:
			t.AddNumbers(first, values)
		case model.Rate:
			t.AddRates(first, values)
		case model.Label:
			t.AddLabels(first, values, c.Labels)
		case model.Ratio:
			t.AddRatios(first, values, c.Denominators)
		}
	}
	for _, c := range out.Columns {
		if (role{part: c.Part}).isTotal() {
			g.findGaps(s, first, c, out)
		}
	}
}

// admit reports whether a column's values in a split are to be gathered. Once the piece has
// enough such metrics for the catalogue to refuse it, more would only take memory.
func (g *gatherer) admit(key trackKey, s subset, values []float64) bool {
	if key.name == s.By {
		return s.ofTotal
	}
	if t := g.tracks[key]; t != nil && t.admitted {
		return true
	}
	if g.admitted > maxSplitMetrics || !slices.ContainsFunc(values, hasValue) {
		return false
	}
	g.track(key).admitted = true
	g.admitted++
	return true
}

func hasValue(v float64) bool { return !math.IsNaN(v) }

func (g *gatherer) track(key trackKey) *track {
	t := g.tracks[key]
	if t == nil {
		if g.tracks == nil {
			g.tracks, g.tallies = map[trackKey]*track{}, map[role]*tallyTrack{}
		}
		t = &track{gap: noGap}
		t.Coarse = key.part.Shape == model.Series
		g.tracks[key] = t
	}
	return t
}

// gate returns the values of a subset's trials, and NaN for the rest. They are valid until the next call.
func (g *gatherer) gate(s subset, values []float64) []float64 {
	if s.gate == nil {
		return values
	}
	g.gated = slices.Grow(g.gated[:0], len(values))[:len(values)]
	gated, gate := g.gated, s.gate[:len(values)]
	for i, v := range values {
		gated[i] = v + gate[i]
	}
	return gated
}

// findGaps notes, for each key of a tally, the lowest trial that had the tally but not the key.
func (g *gatherer) findGaps(s subset, first int64, total *model.Column, out *model.Outcomes) {
	totals := g.gate(s, total.Values)
	opening := slices.IndexFunc(totals, hasValue)
	if opening < 0 {
		return
	}
	tally := g.tallies[role{total.Part, s.Split}]
	if tally == nil {
		tally = &tallyTrack{first: noGap}
		g.tallies[role{total.Part, s.Split}] = tally
	}
	for _, c := range out.Columns {
		key := trackKey{c.Name, c.Kind, role{c.Part, s.Split}}
		if !key.isKey() || c.Part.Of != total.Part.Of || g.tracks[key] == nil {
			continue
		}
		t := g.tracks[key]
		if !t.listed {
			t.listed, t.gap = true, tally.first
			tally.keys = append(tally.keys, t)
		}
		t.latest = first
		for position := opening; position < len(totals) && t.gap == noGap; position++ {
			if math.IsNaN(c.Values[position]) && !math.IsNaN(totals[position]) {
				t.gap = first + int64(position)
			}
		}
	}
	for _, t := range tally.keys {
		if t.latest != first && t.gap == noGap {
			t.gap = first + int64(opening)
		}
	}
	if tally.first == noGap {
		tally.first = first + int64(opening)
	}
}

// finish moves the summaries into cell, and starts a new piece.
func (g *gatherer) finish(cell *Cell) (err error) {
	cell.metrics = make([]cellMetric, 0, len(g.tracks))
	for key, t := range g.tracks {
		s, gap := t.Finish(), t.gap
		t.gap, t.listed, t.admitted = noGap, false, false
		if s.N() == 0 {
			delete(g.tracks, key)
			continue
		}
		if math.IsInf(s.Min(), 0) || math.IsInf(s.Max(), 0) {
			err = fmt.Errorf("the model's player gave metric %q an infinite value", key.name)
		}
		handle := alone
		if key.role != (role{}) {
			handle = unique.Make(key.role)
		}
		cell.metrics = append(cell.metrics, cellMetric{metricKey{key.name + key.split.suffix(), key.kind, handle}, s, gap})
	}
	clear(g.tallies)
	g.admitted = 0
	slices.SortFunc(cell.metrics, compareMetrics)
	return err
}
