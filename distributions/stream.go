package distributions

import (
	"math"

	"golang.org/x/exp/rand" //nolint:staticcheck // streams are this package's Source by design
)

// GeneratorVersion names the mapping from seed, trial and rules to rolls.
// Runs can be paired, resumed or shared between machines only when it agrees.
const GeneratorVersion = 1

// The constants of SplitMix64 (Steele, Lea and Flood, 2014; Stafford's mix 13).
const (
	gamma       = 0x9e3779b97f4a7c15
	multiplier1 = 0xbf58476d1ce4e5b9
	multiplier2 = 0x94d049bb133111eb
)

// A Stream is a SplitMix64 sequence of random numbers. Its output is the same
// on every processor. Copying a Stream copies its position.
type Stream struct{ state uint64 }

var _ rand.Source = (*Stream)(nil)

// NewStream returns the stream of one trial. It starts at
// mix(mix(seed) + trial × gamma), so any trial can be played alone.
func NewStream(seed uint64, trial int64) Stream {
	return Stream{mix(mix(seed) + uint64(trial)*gamma)}
}

// Branch returns an independent stream without advancing s. Giving each kind
// of roll its own branch lets two variants of a fight meet the same luck.
func (s Stream) Branch(key uint64) Stream {
	return Stream{s.state + mix(key+gamma)}
}

// Expand advances s once and returns a stream grown from that draw, for a roll
// that needs a varying number of draws.
func (s *Stream) Expand() Stream { return Stream{s.Uint64()} }

// Seed moves the stream to the given SplitMix64 state.
func (s *Stream) Seed(state uint64) { s.state = state }

// Uint64 returns the next 64 random bits.
func (s *Stream) Uint64() uint64 {
	s.state += gamma
	return mix(s.state)
}

// Float64 returns the next number in [0, 1), a multiple of 2^-52. It skips
// SplitMix64's last shift, which changes none of the leading 31 bits.
func (s *Stream) Float64() float64 {
	s.state += gamma
	return math.Float64frombits(scramble(s.state)>>12|0x3ff<<52) - 1
}

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * multiplier1
	return (z ^ z>>27) * multiplier2
}

func mix(z uint64) uint64 {
	z = scramble(z)
	return z ^ z>>31
}
