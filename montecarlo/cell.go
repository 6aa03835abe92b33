package montecarlo

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

// probeTrials is the number of first trials by which a cell may be abandoned.
const probeTrials = 256

// A Cell holds what was seen with one set of parameter values. It is read-only.
type Cell struct {
	Trials          int64  // played, the unfinished included
	Unfinished      int64  // trials that passed the step limit
	FirstUnfinished int64  // the lowest of them
	UnfinishedAt    string // the "file:line" where that one was stopped

	Abandoned bool // over half of its first 256 trials were unfinished
	Imprecise bool // it reached its cap before the plan's precision, or before a rare roll had shown

	metrics []cellMetric // sorted
}

// A metricKey includes the kind so that a change of kind can be held, and then
// reported at the same trial however the work was shared.
type metricKey struct {
	name string
	kind model.Kind
}

type cellMetric struct {
	metricKey
	summary *distributions.Summary
}

func compareMetrics(a, b cellMetric) int {
	return cmp.Or(strings.Compare(a.name, b.name), cmp.Compare(a.kind, b.kind))
}

// Metric returns the summary of a metric, or of one value of a label, named as in
// "outcome=draw". The summary is empty if the cell has no values for that name.
func (c *Cell) Metric(name string) *distributions.Summary {
	if m, ok := c.find(name); ok {
		return m.summary
	}
	for _, m := range c.metrics {
		if m.kind == model.Label {
			if value, ok := strings.CutPrefix(name, m.name+"="); ok {
				return m.summary.Share(value)
			}
		}
	}
	return new(distributions.Summary)
}

// Only returns a copy of the cell with no metric but the one named, as [Cell.Metric] names it.
func (c *Cell) Only(name string) *Cell {
	narrow := *c
	narrow.metrics = slices.DeleteFunc(slices.Clone(c.metrics), func(m cellMetric) bool {
		return m.name != name && !strings.HasPrefix(name, m.name+"=")
	})
	return &narrow
}

func (c *Cell) find(name string) (cellMetric, bool) {
	i, found := slices.BinarySearchFunc(c.metrics, name, func(m cellMetric, name string) int { return strings.Compare(m.name, name) })
	if !found {
		return cellMetric{}, false
	}
	return c.metrics[i], true
}

func (c *Cell) hopeless() bool { return c.Trials <= probeTrials && 2*c.Unfinished > c.Trials }

// followedBy returns a new cell of c's trials and those that come next.
func (c *Cell) followedBy(next *Cell) *Cell {
	if c.Trials == 0 {
		return next
	}
	joined := &Cell{Trials: c.Trials + next.Trials, Unfinished: c.Unfinished + next.Unfinished, metrics: slices.Clone(c.metrics)}
	earliest := c
	if c.Unfinished == 0 {
		earliest = next
	}
	joined.FirstUnfinished, joined.UnfinishedAt = earliest.FirstUnfinished, earliest.UnfinishedAt
	for _, m := range next.metrics {
		if i, found := slices.BinarySearchFunc(joined.metrics, m, compareMetrics); found {
			joined.metrics[i].summary = distributions.Merge(joined.metrics[i].summary, m.summary)
		} else {
			joined.metrics = slices.Insert(joined.metrics, i, m)
		}
	}
	return joined
}

// AppendBinary appends all of c but its two flags, which [Result.WithCells] works
// out again. Result folders store this form, so it stays readable for ever.
func (c *Cell) AppendBinary(b []byte) (_ []byte, err error) {
	for _, n := range [...]int64{c.Trials, c.Unfinished, c.FirstUnfinished} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	b = appendText(b, c.UnfinishedAt)
	b = binary.AppendUvarint(b, uint64(len(c.metrics)))
	for _, m := range c.metrics {
		b = append(appendText(b, m.name), byte(m.kind), 0, 0, 0, 0)
		start := len(b)
		b, err = m.summary.AppendBinary(b)
		if err != nil {
			return nil, err
		}
		binary.LittleEndian.PutUint32(b[start-4:], uint32(len(b)-start))
	}
	return b, nil
}

func appendText(b []byte, text string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}

var errDamagedCell = errors.New("the record of a cell is damaged")

// UnmarshalBinary sets c from what AppendBinary wrote.
func (c *Cell) UnmarshalBinary(data []byte) error {
	r := fieldReader{rest: data}
	*c = Cell{Trials: r.number(), Unfinished: r.number(), FirstUnfinished: r.number(), UnfinishedAt: string(r.bytes(r.number()))}
	for range r.number() {
		name, head := r.bytes(r.number()), r.bytes(5)
		if r.failed || model.Kind(head[0]) > model.Ratio {
			return errDamagedCell
		}
		m := cellMetric{metricKey{string(name), model.Kind(head[0])}, new(distributions.Summary)}
		if err := m.summary.UnmarshalBinary(r.bytes(int64(binary.LittleEndian.Uint32(head[1:])))); err != nil {
			return err
		}
		c.metrics = append(c.metrics, m)
	}
	if r.failed || len(r.rest) > 0 || !slices.IsSortedFunc(c.metrics, compareMetrics) {
		return errDamagedCell
	}
	return nil
}

type fieldReader struct {
	rest   []byte
	failed bool
}

func (r *fieldReader) number() int64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || int64(n) < 0 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int64(n)
}

func (r *fieldReader) bytes(size int64) (b []byte) {
	if size > int64(len(r.rest)) {
		r.failed = true
		return nil
	}
	b, r.rest = r.rest[:size], r.rest[size:]
	return b
}
