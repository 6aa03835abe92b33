package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
)

// A proposal is a patch, with what the surrogate expects of it.
type proposal struct {
	patch patch
	cost  float64
	// shortfall is 0 if every target has the margin that it needs. loss also counts the margins aimed at, and the change.
	shortfall, loss float64
}

func (s *surrogate) assess(p patch) proposal {
	found := proposal{patch: p}
	var comfort, change float64
	for target, value := range s.predict(p) {
		g := s.goals[target]
		found.shortfall += penalty(g.miss(value, g.need))
		comfort += penalty(g.miss(value, g.aim))
	}
	for k, notch := range p {
		if knob := s.knobs[k]; notch != knob.home {
			found.cost += knob.cost
			change += float64(knob.cost * knob.change(notch))
		}
	}
	// The weights put the three in order of precedence, while leaving a surface that can be descended.
	found.loss = float64(20*found.shortfall) + comfort + float64(0.001*change)
	return found
}

// allowed reports whether a knob may be tried at a notch.
func (s *surrogate) allowed(k, notch int) bool {
	return notch == s.knobs[k].home || s.curves[k].lowest <= notch && notch <= s.curves[k].highest
}

// scan returns the best notch of one knob among a few across its range, other than the unedited one. It may be no gain.
func (s *surrogate) scan(from patch, k int) (best proposal) {
	const across = 17
	best.loss = math.Inf(1)
	knob := s.knobs[k]
	for _, notch := range append(knob.spread(across), knob.home-1, knob.home+1) {
		if notch == knob.home || !s.allowed(k, notch) {
			continue
		}
		if tried := s.assess(from.with(k, notch)); tried.loss < best.loss {
			best = tried
		}
	}
	return best
}

// descend returns the best values that it finds for some knobs, by the pattern search of Hooke and Jeeves:
// it moves one knob at a time, repeats any round of moves that helped, and halves its strides when none does.
func (s *surrogate) descend(from patch, free []int) proposal {
	const firstStride, mostRounds = 16, 200 // a stride is at first this part of a range
	best := s.assess(from)
	for part, round := firstStride, 0; round < mostRounds; round++ {
		before, finest := best, true
		for _, k := range free {
			stride := max(s.knobs[k].last/part, 1)
			finest = finest && stride == 1
			best = s.better(best, k, stride)
		}
		if best.loss < before.loss {
			best = s.carryOn(before.patch, best, free)
		} else if finest {
			break
		} else {
			part *= 2
		}
	}
	return best
}

// better returns p with a knob moved by a stride either way, if that helps.
func (s *surrogate) better(p proposal, k, stride int) proposal {
	for _, move := range []int{stride, -stride} {
		notch := min(max(p.patch[k]+move, s.curves[k].lowest), s.curves[k].highest)
		if tried := s.assess(p.patch.with(k, notch)); tried.loss < p.loss {
			return tried
		}
	}
	return p
}

// carryOn repeats the move from one patch to a better one, twice as far each time, for as long as that helps.
func (s *surrogate) carryOn(from patch, best proposal, free []int) proposal {
	for {
		further := slices.Clone(best.patch)
		for _, k := range free {
			if notch := 2*further[k] - from[k]; s.allowed(k, notch) {
				further[k] = notch
			}
		}
		tried := s.assess(further)
		if !(tried.loss < best.loss) {
			return best
		}
		best = tried
	}
}

// tidy rounds the real numbers in a patch to as few digits as leave it as good.
func (s *surrogate) tidy(p proposal) proposal {
	const tolerance = 1e-4 // of the loss: a tenth more change in one knob
	limit := p.loss + tolerance
	for _, k := range s.knobs.edits(p.patch) {
		knob := s.knobs[k]
		for unit := analysis.PowerOfTen((knob.span.High - knob.span.Low) / 20); knob.round && unit > knob.span.Step; unit /= 10 {
			below := math.Floor(knob.rough(p.patch[k])/unit+1e-9) * unit
			options := []proposal{s.assessValue(p.patch, k, below), s.assessValue(p.patch, k, below+unit)}
			best := slices.MinFunc(options, byLoss)
			if best.loss <= limit && best.shortfall <= p.shortfall {
				p = best
				break
			}
		}
	}
	return p
}

// assessValue assesses a patch with one knob at the notch nearest to a value.
func (s *surrogate) assessValue(p patch, k int, value float64) proposal {
	knob := s.knobs[k]
	notch := int(math.Round((value - knob.span.Low) / knob.span.Step))
	if knob.offStep && notch >= knob.home {
		notch++
	}
	return s.assess(p.with(k, min(max(notch, s.curves[k].lowest), s.curves[k].highest)))
}

func byLoss(a, b proposal) int { return cmp.Compare(a.loss, b.loss) }

// The beam search keeps so many sets of edits of each size, out of so many whose values it has worked out.
const (
	beamWidth     = 8
	beamDescents  = 24
	nearShortfall = 0.25 // a miss that errors in the surrogate could account for
)

// propose returns patches that cost less than bound and are expected to pass or nearly so, the most
// promising first. It also returns the one that comes nearest, whatever it costs.
func (s *surrogate) propose(bound float64) (proposals []proposal, nearest proposal) {
	nearest = s.assess(s.knobs.unedited())
	seen := map[string]bool{}
	beam, stalled := []proposal{nearest}, 0
	for len(beam) > 0 && stalled < 2 {
		stalled++
		var open []proposal
		for _, p := range s.extend(beam, bound, seen) {
			if p.shortfall < 0.99*nearest.shortfall {
				nearest, stalled = p, 0
			}
			if p.shortfall == 0 {
				p = s.prune(p)
				bound = min(bound, p.cost+1e-9) // others of the same cost may change less
			} else {
				open = append(open, p)
			}
			if p.shortfall < nearShortfall {
				proposals = append(proposals, p)
			}
		}
		beam = keepBest(open, beamWidth)
	}
	slices.SortStableFunc(proposals, func(a, b proposal) int {
		unsure := func(p proposal) float64 { return math.Ceil(min(p.shortfall, 1)) }
		return cmp.Or(cmp.Compare(unsure(a), unsure(b)), cmp.Compare(unsure(a)*a.shortfall, unsure(b)*b.shortfall), cmp.Compare(a.cost, b.cost), byLoss(a, b))
	})
	return proposals, nearest
}

// extend returns the best patches that have one more edit than one in the beam.
func (s *surrogate) extend(beam []proposal, bound float64, seen map[string]bool) (next []proposal) {
	var scanned []proposal
	for _, p := range beam {
		for k, knob := range s.knobs {
			if p.patch[k] != knob.home || p.cost+knob.cost >= bound-1e-12 {
				continue
			}
			if best := s.scan(p.patch, k); best.patch != nil {
				scanned = append(scanned, best)
			}
		}
	}
	slices.SortStableFunc(scanned, byLoss)
	scanned = slices.DeleteFunc(scanned, func(p proposal) bool {
		key := fmt.Sprint(s.knobs.edits(p.patch))
		known := seen[key]
		seen[key] = true
		return known
	})
	for _, p := range keepBest(scanned, beamDescents) {
		next = append(next, s.descend(p.patch, s.knobs.edits(p.patch)))
	}
	slices.SortStableFunc(next, byLoss)
	return next
}

// keepBest takes proposals in order of loss. It keeps the first few, and any other that costs less than all before it.
func keepBest(proposals []proposal, few int) (kept []proposal) {
	cheapest := math.Inf(1)
	for i, p := range proposals {
		if i < few || p.cost < cheapest {
			kept = append(kept, p)
		}
		cheapest = min(cheapest, p.cost)
	}
	return kept
}

// prune drops the edits that the others can make up for.
func (s *surrogate) prune(p proposal) proposal {
	for _, k := range s.knobs.edits(p.patch) {
		without := p.patch.with(k, s.knobs[k].home)
		if tried := s.descend(without, s.knobs.edits(without)); tried.shortfall == 0 {
			p = tried
		}
	}
	return p
}
