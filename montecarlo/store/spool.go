package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/swingset/swingset/internal/records"
	"github.com/swingset/swingset/model"
)

const spoolFile = "trials.log"

// A spool holds kept trials in the order that workers finish them. They become
// trials.arrow at the end, when every metric and label is known.
type spool struct {
	file *os.File

	mu     sync.Mutex
	size   int64
	chunks []chunk
	broken error // a record is cut short, so none after it could be read
}

// A chunk is a record of one batch. After a resume, chunks may overlap.
type chunk struct {
	first, at         int64
	cell, count, size int32
}

func openSpool(path string) (*spool, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	s := &spool{file: file}
	s.size = records.Scan(file, func(body []byte, at int64) bool {
		in := fields{bytes.NewBuffer(body)}
		s.chunks = append(s.chunks, chunk{cell: int32(in.number()), first: in.number(), count: int32(in.number()), at: at, size: int32(records.Head + len(body))})
		return true
	})
	return s, file.Truncate(s.size)
}

var chunkBuffers = sync.Pool{New: func() any { return new([]byte) }}

// add saves one batch. It is safe for concurrent use.
func (s *spool) add(cell int, first int64, out *model.Outcomes) error {
	buffer := chunkBuffers.Get().(*[]byte)
	defer chunkBuffers.Put(buffer)
	b := appendNumbers(records.Begin((*buffer)[:0]), int64(cell), first, int64(out.Len()), int64(len(out.Unfinished)))
	for _, position := range out.Unfinished {
		b = appendNumbers(b, int64(position))
	}
	for _, c := range out.Columns {
		b = appendNumbers(appendText(b, c.Name), int64(c.Kind), int64(len(c.Labels)))
		for _, label := range c.Labels {
			b = appendText(b, label)
		}
		if b = appendValues(b, c.Values); c.Kind == model.Ratio {
			b = appendValues(b, c.Denominators)
		}
	}
	records.Seal(b)
	*buffer = b

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.broken == nil {
		_, s.broken = s.file.WriteAt(b, s.size)
	}
	if s.broken == nil {
		s.chunks = append(s.chunks, chunk{first, s.size, int32(cell), int32(out.Len()), int32(len(b))})
		s.size += int64(len(b))
	}
	return s.broken
}

func (s *spool) sorted() []chunk {
	slices.SortFunc(s.chunks, func(a, b chunk) int { return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.first, b.first)) })
	return s.chunks
}

// covered returns how many trials of each cell are here without a gap, from first on.
func (s *spool) covered(cells int, first int64) []int64 {
	counts := make([]int64, cells)
	for _, c := range s.sorted() {
		if from := c.first - first; int(c.cell) < cells && from <= counts[c.cell] {
			counts[c.cell] = max(counts[c.cell], from+int64(c.count))
		}
	}
	return counts
}

var errSpoolDamaged = errors.New("the kept trials have been damaged; resume the run to play them again")

// read sets out to a chunk's batch. It returns the buffer, which it may have grown.
func (s *spool) read(c chunk, out *model.Outcomes, buffer []byte) ([]byte, error) {
	buffer = slices.Grow(buffer[:0], int(c.size))[:c.size]
	if _, err := s.file.ReadAt(buffer, c.at); err != nil || !records.Intact(buffer, buffer[records.Head:]) {
		return nil, errSpoolDamaged
	}
	in := fields{bytes.NewBuffer(buffer[records.Head:])}
	in.number() // the cell
	in.number() // and the first trial
	out.Reset(int(in.number()))
	for range in.number() {
		out.Unfinished = append(out.Unfinished, int(in.number()))
	}
	for in.Len() > 0 {
		column, err := out.Column(in.text(), model.Kind(in.number()))
		if err != nil {
			return nil, err
		}
		for range in.number() {
			column.Labels = append(column.Labels, in.text())
		}
		if in.values(column.Values); column.Kind == model.Ratio {
			in.values(column.Denominators)
		}
	}
	return buffer, nil
}

func appendNumbers(b []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		b = binary.AppendVarint(b, n)
	}
	return b
}

func appendText(b []byte, text string) []byte {
	return append(appendNumbers(b, int64(len(text))), text...)
}

// absent stands for NaN among values stored as int16.
const absent = math.MinInt16

// appendValues writes a width, and then two bytes for each value if all are small
// whole numbers, as most are; or else eight.
func appendValues(b []byte, values []float64) []byte {
	start := len(b)
	b = append(b, 2)
	for _, v := range values {
		n := int16(v)
		if math.IsNaN(v) {
			n = absent
		} else if float64(n) != v || n == absent {
			b = append(b[:start], 8)
			for _, v := range values {
				b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v))
			}
			break
		}
		b = binary.LittleEndian.AppendUint16(b, uint16(n))
	}
	return b
}

// fields reads a record whose CRC has shown it to be as add wrote it.
type fields struct{ *bytes.Buffer }

func (f fields) number() int64 {
	n, _ := binary.ReadVarint(f)
	return n
}

func (f fields) text() string { return string(f.Next(int(f.number()))) }

func (f fields) values(to []float64) {
	width := int(f.Next(1)[0])
	data := f.Next(width * len(to))
	for i := range to {
		if width == 8 {
			to[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
		} else if n := int16(binary.LittleEndian.Uint16(data[2*i:])); n != absent {
			to[i] = float64(n)
		} else {
			to[i] = math.NaN()
		}
	}
}
