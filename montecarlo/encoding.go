package montecarlo

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"unique"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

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
	if c.IsExact() {
		return c.solution.append(c.appendRoles(b)), nil
	}
	if len(c.by) == 0 && !slices.ContainsFunc(c.metrics, func(m cellMetric) bool { return m.role != alone }) {
		return b, nil
	}
	return c.appendRoles(b), nil
}

// appendRoles appends the section that only a cell with a series, a tally or a split has.
func (c *Cell) appendRoles(b []byte) []byte {
	b = binary.AppendUvarint(b, uint64(len(c.by)))
	for _, name := range c.by {
		b = appendText(b, name)
	}
	for _, m := range c.metrics {
		role := m.role.Value()
		b = binary.AppendUvarint(b, uint64(role.part.Shape))
		for _, text := range [...]string{role.part.Of, role.part.Axis, role.part.Key, role.split.By, role.split.Value} {
			b = appendText(b, text)
		}
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(role.part.At))
		b = binary.AppendUvarint(b, uint64(m.gap-noGap))
	}
	return b
}

func (c *Cell) readRoles(r *fieldReader) {
	for left := r.number(); left > 0 && !r.failed; left-- {
		c.by = append(c.by, r.text())
	}
	for i := range c.metrics {
		shape := r.number()
		part := model.Part{Shape: model.Shape(shape), Of: r.text(), Axis: r.text(), Key: r.text()}
		split := Split{By: r.text(), Value: r.text()}
		at := r.bytes(8)
		if r.failed || shape > int64(model.Tally) {
			r.failed = true
			return
		}
		part.At = math.Float64frombits(binary.LittleEndian.Uint64(at))
		c.metrics[i].role = unique.Make(role{part, split})
		c.metrics[i].gap = r.number() + noGap
	}
}

// append appends the section that only an exact cell has.
func (s *solution) append(b []byte) []byte {
	b = binary.LittleEndian.AppendUint64(b, math.Float64bits(s.endless))
	b = binary.LittleEndian.AppendUint64(b, math.Float64bits(s.unexplored))
	for _, name := range s.order {
		b = appendText(b, name)
	}
	return b
}

func readSolution(r *fieldReader) *solution {
	chances := r.bytes(16)
	if r.failed {
		return nil
	}
	s := &solution{
		endless:    math.Float64frombits(binary.LittleEndian.Uint64(chances)),
		unexplored: math.Float64frombits(binary.LittleEndian.Uint64(chances[8:])),
	}
	for len(r.rest) > 0 && !r.failed {
		s.order = append(s.order, r.text())
	}
	return s
}

func appendText(b []byte, text string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}

var errDamagedCell = errors.New("the record of a cell is damaged")

// UnmarshalBinary sets c from what AppendBinary wrote.
func (c *Cell) UnmarshalBinary(data []byte) error {
	r := fieldReader{rest: data}
	*c = Cell{Trials: r.number(), Unfinished: r.number(), FirstUnfinished: r.number(), UnfinishedAt: r.text()}
	for range r.number() {
		name, head := r.bytes(r.number()), r.bytes(5)
		if r.failed || model.Kind(head[0]) > model.Ratio {
			return errDamagedCell
		}
		m := cellMetric{metricKey{string(name), model.Kind(head[0]), alone}, new(distributions.Summary), noGap}
		if err := m.summary.UnmarshalBinary(r.bytes(int64(binary.LittleEndian.Uint32(head[1:])))); err != nil {
			return err
		}
		c.metrics = append(c.metrics, m)
	}
	if len(r.rest) > 0 {
		c.readRoles(&r)
	}
	if len(r.rest) > 0 {
		c.solution = readSolution(&r)
	}
	isMisfit := func(m cellMetric) bool { return (m.summary.Law() != nil) != c.IsExact() }
	if r.failed || c.IsExact() && c.Trials != 1 || slices.ContainsFunc(c.metrics, isMisfit) || !slices.IsSortedFunc(c.metrics, compareMetrics) {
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

func (r *fieldReader) text() string { return string(r.bytes(r.number())) }

func (r *fieldReader) bytes(size int64) (b []byte) {
	if size > int64(len(r.rest)) {
		r.failed = true
		return nil
	}
	b, r.rest = r.rest[:size], r.rest[size:]
	return b
}
