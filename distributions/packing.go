package distributions

import (
	"encoding/binary"
	"errors"
	"math"
	"math/big"
	"slices"
	"sync"
)

// This layout is stored in result folders, so it must stay readable for ever.
// Integers are varints and floats are 8 bytes, little-endian.
//
//	kind, first trial, 64 counts, and then
//	of a label: the number of values, and for each its name, first trial and 64 counts
//	otherwise:  64 totals and the squares; for a ratio, the same of the denominators
//	            and the products; the extremes; the histogram's flags, in two bytes, and its bins

var errDamaged = errors.New("the summary is damaged")

var packingBuffers = sync.Pool{New: func() any { return new([]byte) }}

// pack returns t's bytes, and the place among them where the bins begin.
func (t *tally) pack() (data []byte, binsAt int) {
	buffer := packingBuffers.Get().(*[]byte)
	defer packingBuffers.Put(buffer)
	b := binary.AppendVarint(append((*buffer)[:0], byte(t.kind)), t.first)
	b = packCounts(b, &t.counts)
	if t.kind == labelKind {
		b = t.packLabels(b)
		binsAt = len(b)
	} else {
		b = t.packSums(b)
		binsAt = len(b)
		var previous int64
		for _, bin := range t.histogram.bins {
			key := t.histogram.key(bin.value)
			b = binary.AppendUvarint(binary.AppendVarint(b, key-previous), uint64(bin.count))
			previous = key
		}
	}
	*buffer = b
	return slices.Clone(b), binsAt
}

func (t *tally) packLabels(b []byte) []byte {
	b = binary.AppendUvarint(b, uint64(len(t.labels)))
	for i := range t.labels {
		label := &t.labels[i]
		b = append(binary.AppendUvarint(b, uint64(len(label.name))), label.name...)
		b = packCounts(binary.AppendVarint(b, label.first), &label.hits)
	}
	return b
}

func (t *tally) packSums(b []byte) []byte {
	b = t.values.pack(b)
	if t.kind == ratioKind {
		b = t.products.pack(t.denominators.pack(b))
	}
	e := t.extremes
	b = binary.AppendVarint(binary.LittleEndian.AppendUint64(b, math.Float64bits(e.min)), e.minTrial)
	b = binary.AppendVarint(binary.LittleEndian.AppendUint64(b, math.Float64bits(e.max)), e.maxTrial)
	flag := func(set bool) byte {
		if set {
			return 1
		}
		return 0
	}
	return append(b, flag(t.histogram.fractional), flag(t.histogram.bucketed)|flag(t.histogram.coarse)<<1)
}

func packCounts(b []byte, counts *[BatchCount]int64) []byte {
	for _, count := range counts {
		b = binary.AppendUvarint(b, uint64(count))
	}
	return b
}

func (s *sums) pack(b []byte) []byte {
	for batch := range s.totals {
		b = s.totals[batch].pack(b)
	}
	return s.squares.pack(b)
}

// pack appends twice a small value; or else an odd number that holds the
// odd mantissa's sign and length, then the exponent and that mantissa, big-endian.
func (x *exact) pack(b []byte) []byte {
	const smallBits = 61
	if x.overflow != nil {
		return packBig(b, x.big())
	} else if x.mantissa.isZero() {
		return append(b, 0)
	}
	zeros := x.mantissa.trailingZeros()
	m, exponent := x.mantissa.right(zeros), x.exponent+zeros
	length := m.bitLen()
	if exponent >= 0 && length+exponent <= smallBits {
		return binary.AppendVarint(b, int64(m.low)<<exponent<<1)
	}
	bytes := m.magnitude()
	return packMantissa(b, bytes[len(bytes)-(length+7)/8:], m.high < 0, exponent)
}

func packBig(b []byte, f *big.Float) []byte {
	exponent := f.MantExp(nil) - int(f.MinPrec())
	m, _ := f.SetMantExp(f, -exponent).Int(nil)
	if m.BitLen() <= mantissaBits { // one value has one form, however it was reached
		return (&exact{mantissa: fromMagnitude(m.Bytes(), m.Sign() < 0), exponent: exponent}).pack(b)
	}
	return packMantissa(b, m.Bytes(), m.Sign() < 0, exponent)
}

func packMantissa(b, magnitude []byte, negative bool, exponent int) []byte {
	size := int64(len(magnitude))
	if negative {
		size = -size
	}
	return append(binary.AppendVarint(binary.AppendVarint(b, size<<1|1), int64(exponent)), magnitude...)
}

// An unpacker reads packed bytes. Once it has failed, it returns zeros.
type unpacker struct {
	rest   []byte
	failed bool
}

func (u *unpacker) require(ok bool) {
	if !ok {
		u.rest, u.failed = nil, true
	}
}

func (u *unpacker) unsigned() uint64 {
	if len(u.rest) > 0 && u.rest[0] < 0x80 {
		v := u.rest[0]
		u.rest = u.rest[1:]
		return uint64(v)
	}
	v, size := binary.Uvarint(u.rest)
	u.rest = u.rest[max(size, 0):]
	u.require(size > 0)
	return v
}

func (u *unpacker) signed() int64 {
	v := u.unsigned()
	return int64(v>>1) ^ -int64(v&1)
}

func (u *unpacker) count() int64 {
	v := u.unsigned()
	u.require(v < 1<<56)
	return int64(v)
}

func (u *unpacker) bytes(size int64) []byte {
	if u.require(size >= 0 && size <= int64(len(u.rest))); u.failed {
		return nil
	}
	b := u.rest[:size]
	u.rest = u.rest[size:]
	return b
}

func (u *unpacker) float() float64 {
	if b := u.bytes(8); b != nil {
		return math.Float64frombits(binary.LittleEndian.Uint64(b))
	}
	return 0
}

func (u *unpacker) counts(to *[BatchCount]int64) {
	for batch := range to {
		to[batch] = u.count()
	}
}

func (u *unpacker) exact(x *exact) {
	const maxExponent = 2200 // that of a product of two floats, and some
	head := u.signed()
	if head&1 == 0 {
		*x = exact{mantissa: widen(head >> 1)}
		return
	}
	size, exponent := max(head>>1, -(head>>1)), u.signed()
	if u.require(size <= maxExponent/4 && exponent >= -maxExponent && exponent <= maxExponent); u.failed {
		return
	}
	if size <= mantissaBits/8 {
		*x = exact{mantissa: fromMagnitude(u.bytes(size), head < 0), exponent: int(exponent)}
	} else if *x = (exact{overflow: scaled(new(big.Int).SetBytes(u.bytes(size)), int(exponent))}); head < 0 {
		x.overflow.Neg(x.overflow)
	}
}

func (u *unpacker) sums(s *sums) {
	for batch := range s.totals {
		u.exact(&s.totals[batch])
	}
	u.exact(&s.squares)
}

// head reads everything but the bins into t.
func (u *unpacker) head(t *tally) {
	kind := u.unsigned()
	u.require(kind >= uint64(numberKind) && kind <= uint64(labelKind))
	t.reset(metricKind(kind))
	t.first = u.signed()
	u.counts(&t.counts)
	if t.kind == labelKind {
		for left := u.count(); left > 0 && !u.failed; left-- {
			label := t.label(string(u.bytes(u.count())))
			label.first = u.signed()
			u.counts(&label.hits)
		}
		return
	}
	u.sums(&t.values)
	if t.kind == ratioKind {
		u.sums(&t.denominators)
		u.exact(&t.products)
	}
	t.extremes.min, t.extremes.minTrial = u.float(), u.signed()
	t.extremes.max, t.extremes.maxTrial = u.float(), u.signed()
	t.histogram.fractional = u.unsigned() != 0
	flags := u.unsigned()
	t.histogram.bucketed, t.histogram.coarse = flags&1 != 0, flags&2 != 0
}

// bins yields the packed bins of a histogram with h's flags.
func (u *unpacker) bins(h *histogram, yield func(bin) bool) {
	for key := int64(0); len(u.rest) > 0; {
		key += u.signed()
		if !yield(bin{h.value(key), u.count()}) {
			return
		}
	}
}
