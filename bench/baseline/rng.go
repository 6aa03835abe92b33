package main

// An rng is SplitMix64. Its methods are small enough to be inlined, and a test
// holds them so.
type rng uint64

func (r *rng) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (r *rng) chance(p float64) bool { return float64(int64(r.next()>>11))*0x1p-53 < p }

// below returns one of 0 to n-1, with a multiplication in place of a division.
func (r *rng) below(n int) int { return int(r.next() >> 32 * uint64(n) >> 32) }
