package interp

import "github.com/swingset/swingset/distributions"

// streams holds the stream of each call path that has rolled. Later trials reuse the entries.
type streams struct {
	byPath      map[uint64]*pathStream
	trials      uint64 // begun so far
	trialStream distributions.Stream
}

type pathStream struct {
	distributions.Stream
	trial uint64 // the value of streams.trials for which it was started
}

// maxKeptStreams bounds the entries that outlive a trial, since recursion can make paths without end.
const maxKeptStreams = 1 << 16

// beginTrial makes every stream start again, as a branch of the trial's own.
func (s *streams) beginTrial(trialStream distributions.Stream) {
	if s.byPath == nil || len(s.byPath) > maxKeptStreams {
		s.byPath = map[uint64]*pathStream{}
	}
	s.trials++
	s.trialStream = trialStream
}

func (s *streams) of(path uint64) *distributions.Stream {
	stream := s.byPath[path]
	if stream == nil {
		stream = new(pathStream)
		s.byPath[path] = stream
	}
	if stream.trial != s.trials {
		*stream = pathStream{s.trialStream.Branch(path), s.trials}
	}
	return &stream.Stream
}
