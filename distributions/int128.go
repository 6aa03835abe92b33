package distributions

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// An int128 is a signed integer in two's complement.
type int128 struct {
	high int64
	low  uint64
}

func widen(v int64) int128 { return int128{v >> 63, uint64(v)} }

func (a int128) isZero() bool { return a == int128{} }

func (a int128) plus(b int128) int128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	return int128{a.high + b.high + int64(carry), low}
}

func (a int128) negated() int128 { return int128{^a.high, ^a.low}.plus(int128{0, 1}) }

func (a int128) abs() int128 {
	if a.high < 0 {
		return a.negated()
	}
	return a
}

// bitLen returns the length of a's magnitude.
func (a int128) bitLen() int {
	if a = a.abs(); a.high != 0 {
		return 64 + bits.Len64(uint64(a.high))
	}
	return bits.Len64(a.low)
}

func (a int128) trailingZeros() int {
	if a.low == 0 {
		return 64 + bits.TrailingZeros64(uint64(a.high))
	}
	return bits.TrailingZeros64(a.low)
}

func (a int128) left(n int) int128 {
	if n >= 64 {
		return int128{int64(a.low << (n - 64)), 0}
	}
	return int128{a.high<<n | int64(a.low>>(64-n)), a.low << n}
}

func (a int128) right(n int) int128 {
	if n >= 64 {
		return widen(a.high >> (n - 64))
	}
	return int128{a.high >> n, a.low>>n | uint64(a.high)<<(64-n)}
}

// magnitude returns |a|, big-endian.
func (a int128) magnitude() (bytes [16]byte) {
	a = a.abs()
	binary.BigEndian.PutUint64(bytes[:8], uint64(a.high))
	binary.BigEndian.PutUint64(bytes[8:], a.low)
	return bytes
}

// fromMagnitude reads up to 15 bytes, big-endian.
func fromMagnitude(bytes []byte, negative bool) int128 {
	var all [16]byte
	copy(all[16-len(bytes):], bytes)
	a := int128{int64(binary.BigEndian.Uint64(all[:8])), binary.BigEndian.Uint64(all[8:])}
	if negative {
		return a.negated()
	}
	return a
}

func (a int128) big() *big.Int {
	bytes := a.magnitude()
	m := new(big.Int).SetBytes(bytes[:])
	if a.high < 0 {
		m.Neg(m)
	}
	return m
}
