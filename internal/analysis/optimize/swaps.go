package optimize

import (
	"context"
	"slices"

	"github.com/swingset/swingset/internal/answer"
)

// A swap changes one value of a combination. It is blocked if that alone is illegal or breaks a requirement,
// as most upgrades do under a budget. It is then measured along with the change that best makes room for it.
type swap struct {
	axis, place int
	alone       *candidate // nil if it breaks a requirement on parameters
	standIn     *candidate // what is measured: alone, or the nearest that is allowed, or nil
}

const (
	// mostPairs bounds the new combinations that are tried to make room for blocked swaps.
	mostPairs = 4096
	// mostStandIns is how many ways of making room for a swap are raced.
	mostStandIns = 8
)

// swapPlaces returns the other places that are worth showing: all of a few, or some on either side of a number.
func (a *axis) swapPlaces(from int) []int {
	var places []int
	if a.size == a.bands() {
		for place := range a.size {
			places = append(places, place)
		}
	} else {
		places = []int{0, a.usual, a.size - 1}
		for _, step := range []int{1, a.size / 12} {
			places = append(places, max(from-step, 0), min(from+step, a.size-1))
		}
		slices.Sort(places)
	}
	return keep(slices.Compact(places), func(place int) bool { return place != from })
}

// isAllowed reports whether a candidate is legal, and has not been seen to break a requirement.
func (p *pool) isAllowed(c *candidate) bool {
	return c != nil && c.isLegal() && c.fate != broken && p.verdict(c, p.sharedRisk()) != answer.Fail
}

// playSwaps returns a candidate's swaps, each with a first round played.
func (p *pool) playSwaps(ctx context.Context, of *candidate) ([]swap, error) {
	var swaps []swap
	var played []*candidate
	for axis := range p.space {
		for _, place := range p.space[axis].swapPlaces(of.combination[axis]) {
			s := swap{axis: axis, place: place}
			if c := of.with(axis, place); p.paramShortfall(c) == 0 {
				s.alone = p.add(c)
				played = append(played, s.alone)
			}
			swaps = append(swaps, s)
		}
	}
	return swaps, p.bringTo(ctx, played, 0)
}

// neighbours plays a candidate's swaps, and each blocked one with a second change.
func (p *pool) neighbours(ctx context.Context, of *candidate) ([]*candidate, error) {
	swaps, err := p.playSwaps(ctx, of)
	if err != nil {
		return nil, err
	}
	var found []*candidate
	var pairs []combination
	for _, s := range swaps {
		if p.isAllowed(s.alone) {
			found = append(found, s.alone)
		} else {
			pairs = append(pairs, p.waysToMakeRoom(of, s, swaps)...)
		}
	}
	for _, c := range spread(pairs, mostPairs) {
		found = append(found, p.add(c))
	}
	found = distinct(found)
	return found, p.bringTo(ctx, found, 0)
}

// waysToMakeRoom returns a blocked swap with each other swap that is allowed, and with each number slid to fit.
func (p *pool) waysToMakeRoom(of *candidate, blocked swap, swaps []swap) []combination {
	changed := of.with(blocked.axis, blocked.place)
	var ways []combination
	for _, other := range swaps {
		if other.axis != blocked.axis && (other.alone == nil || p.isAllowed(other.alone)) {
			ways = append(ways, changed.with(other.axis, other.place))
		}
	}
	for axis, a := range p.space {
		if blocked.alone == nil && a.ordered && axis != blocked.axis {
			slid := slices.Clone(changed)
			p.slide(slid, axis)
			ways = append(ways, slid)
		}
	}
	return keep(ways, func(c combination) bool { return p.paramShortfall(c) == 0 })
}

// swapsOf returns a candidate's swaps with their stand-ins, which it picks by successive halving.
func (p *pool) swapsOf(ctx context.Context, of *candidate) ([]swap, error) {
	swaps, err := p.playSwaps(ctx, of)
	if err != nil {
		return nil, err
	}
	allowed := keep(p.all, p.isAllowed)
	rivals := make([][]*candidate, len(swaps))
	for i, s := range swaps {
		if !p.isAllowed(s.alone) {
			rivals[i] = nearestTo(of, keep(allowed, func(c *candidate) bool { return c.combination[s.axis] == s.place }))
		}
	}
	for round := 0; mostStandIns>>round > 0; round++ {
		played := min(round, p.lastRound())
		if err := p.bringTo(ctx, distinct(slices.Concat(rivals...)), played); err != nil {
			return nil, err
		}
		for i := range rivals {
			rivals[i] = firstOf(p.inOrder(keep(rivals[i], p.isAllowed), played), mostStandIns>>round)
		}
	}
	for i, s := range swaps {
		if p.isAllowed(s.alone) {
			swaps[i].standIn = s.alone
		} else if len(rivals[i]) > 0 {
			swaps[i].standIn = rivals[i][0]
		}
	}
	return swaps, nil
}

// nearestTo returns the candidates that differ from one in the fewest values.
func nearestTo(of *candidate, candidates []*candidate) []*candidate {
	fewest := len(of.combination)
	for _, c := range candidates {
		fewest = min(fewest, len(c.differences(of.combination)))
	}
	return keep(candidates, func(c *candidate) bool { return len(c.differences(of.combination)) == fewest })
}

// differences lists the axes on which two combinations differ.
func (c combination) differences(other combination) (axes []int) {
	for i := range c {
		if c[i] != other[i] {
			axes = append(axes, i)
		}
	}
	return axes
}
