package model

import (
	"fmt"
	"math"
)

// A Kind says how a metric is summarised.
type Kind uint8

// The kinds of metric.
const (
	Number Kind = iota // mean, spread and quantiles
	Rate               // share of trials in which it is true
	Label              // one rate for each value
	Ratio              // total of numerators over total of denominators
)

func (k Kind) String() string { return [...]string{"number", "rate", "label", "ratio"}[k] }

// The limits on what a run may report, in all its cells together.
const (
	MaxLabels  = 256  // values of one label
	MaxMetrics = 4096 // names
)

// A Column holds one metric for every trial of a batch, by position in the batch.
type Column struct {
	Name string
	Kind Kind
	// Values holds numbers, 0 or 1 for a rate, an index into Labels, or a ratio's
	// numerators. NaN marks a trial with no value; no value is infinite or −0.
	Values       []float64
	Denominators []float64 // ratios only; meaningless where Values is NaN
	Labels       []string  // labels only; in no fixed order, and some may be unused
	Part         Part      // of a series or a tally
}

// Outcomes holds what a batch of trials reported. The zero value is ready for Reset.
type Outcomes struct {
	// Columns come in no fixed order. One without any value counts as absent.
	Columns []*Column
	// Unfinished lists, in rising order, the positions of the trials that passed
	// the step limit. They have no value in any column.
	Unfinished []int
	// UnfinishedAt is the "file:line" where the first of them was stopped.
	UnfinishedAt string
	// Lanes is how many trials were played side by side, or 0 if they were played
	// one at a time. The runner keeps batches large enough to fill them.
	Lanes int

	count int
	spare []*Column
	names map[string]bool // of the columns, so that a new one needs no search
	next  int             // the column after the one last found
}

// Reset empties o for a batch of count trials, keeping its buffers.
func (o *Outcomes) Reset(count int) {
	o.spare = append(o.spare, o.Columns...)
	o.Columns = o.Columns[:0]
	clear(o.names)
	o.Unfinished, o.UnfinishedAt = o.Unfinished[:0], ""
	o.Lanes = 0
	o.count = count
}

// Len returns the number of trials.
func (o *Outcomes) Len() int { return o.count }

// Column returns the named metric's column, adding one with no values if it is new.
// It fails if the metric already has another kind, or is one too many.
func (o *Outcomes) Column(name string, kind Kind) (*Column, error) {
	return o.column(name, kind, Part{})
}

// PartColumn is [Outcomes.Column] for a point of a series, or a tally's key or total.
func (o *Outcomes) PartColumn(part Part, kind Kind) (*Column, error) {
	return o.column(part.Name(), kind, part)
}

func (o *Outcomes) column(name string, kind Kind, part Part) (*Column, error) {
	if c := o.find(name); c != nil {
		if c.Part != part {
			return nil, fmt.Errorf("metric %q is %s here, but %s in an earlier trial", name, part, c.Part)
		}
		if c.Kind != kind {
			return nil, fmt.Errorf("metric %q is a %s here, but a %s in an earlier trial", name, kind, c.Kind)
		}
		return c, nil
	}
	if len(o.Columns) == MaxMetrics {
		return nil, fmt.Errorf("metric %q is one too many: a run may report %d", name, MaxMetrics)
	}
	c := new(Column)
	if last := len(o.spare) - 1; last >= 0 {
		c, o.spare = o.spare[last], o.spare[:last]
	}
	c.Name, c.Kind, c.Part, c.Labels = name, kind, part, c.Labels[:0]
	c.Values, c.Denominators = blank(c.Values, o.count), c.Denominators[:0]
	if kind == Ratio {
		c.Denominators = blank(c.Denominators, o.count)
	}
	o.Columns = append(o.Columns, c)
	if o.names == nil {
		o.names = map[string]bool{}
	}
	o.names[name] = true
	return c, nil
}

// find returns the named column, or nil. Trials mostly report their metrics in one
// order, so starting where the last search ended finds each at the first try.
func (o *Outcomes) find(name string) *Column {
	if !o.names[name] && len(o.names) == len(o.Columns) { // a model may have added columns by itself
		return nil
	}
	for range o.Columns {
		if o.next >= len(o.Columns) {
			o.next = 0
		}
		c := o.Columns[o.next]
		o.next++
		if c.Name == name {
			return c
		}
	}
	return nil
}

// blank returns count NaNs, in buffer if it is large enough.
func blank(buffer []float64, count int) []float64 {
	if cap(buffer) < count {
		buffer = make([]float64, count)
	}
	buffer = buffer[:count]
	if count > 0 {
		buffer[0] = math.NaN()
	}
	for filled := 1; filled < count; filled *= 2 {
		copy(buffer[filled:], buffer[:filled])
	}
	return buffer
}
