package optimize

import (
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
)

// A breeder makes up the combinations that a search tries.
type breeder struct {
	*pool
	rolls distributions.Stream
	kins  []kin
}

const (
	// searchStream keeps the breeder's rolls apart from those of any trial.
	searchStream = 0x6f7074696d697a65
	// triesPerChild bounds the attempts at a combination that is new and meets the requirements on parameters.
	triesPerChild = 20
)

func newBreeder(p *pool) *breeder {
	return &breeder{pool: p, rolls: distributions.NewStream(p.sim.Base.Seed, 0).Branch(searchStream)}
}

func (b *breeder) below(n int) int { return b.rolls.Int(0, n-1) }

func (b *breeder) random() combination {
	c := make(combination, len(b.space))
	for i, a := range b.space {
		c[i] = b.below(a.size)
	}
	return c
}

// gather adds up to count new combinations to the pool, from a function that makes them up.
func (b *breeder) gather(count int, propose func() combination) (added []*candidate) {
	for tries := count * triesPerChild; tries > 0 && len(added) < count; tries-- {
		c := propose()
		if b.repair(c) && b.byKey[c.key()] == nil {
			added = append(added, b.add(c))
		}
	}
	return added
}

// wanderers returns combinations that are not picked for merit. Under a tight budget hardly any
// random one is legal, so half wander off from those that are, or at first from the defaults.
func (b *breeder) wanderers(legal []*candidate, count int) []*candidate {
	usual := b.gather(1, b.space.usual)
	return slices.Concat(usual, b.gather(count, func() combination {
		if b.rolls.Chance(0.5) {
			return b.random()
		}
		from := b.space.usual()
		if len(legal) > 0 {
			from = legal[b.below(len(legal))].combination
		}
		return b.mutated(from, 1+b.below(2*len(b.space)))
	}))
}

// brood returns a generation of children of the best candidates and of the elites, each list having its best first.
func (b *breeder) brood(ranked, elites []*candidate, count int) []*candidate {
	if len(ranked) == 0 {
		return b.wanderers(nil, count)
	}
	best := firstOf(ranked, 32)
	parent := func() combination {
		from := elites
		if b.rolls.Chance(0.4) {
			from = best
		}
		return from[min(b.below(len(from)), b.below(len(from)))].combination
	}
	child := func() combination {
		switch roll := b.rolls.Float64(); {
		case roll < 0.2 && len(b.kins) > 0:
			return b.mutated(b.withKin(parent()), b.below(2))
		case roll < 0.6:
			return b.mutated(b.crossed(parent(), parent()), b.below(2))
		}
		return b.mutated(parent(), 1+b.below(3))
	}
	return b.gather(count, child)
}

// crossed takes each value from either parent.
func (b *breeder) crossed(x, y combination) combination {
	c := slices.Clone(x)
	for i := range c {
		if b.rolls.Chance(0.5) {
			c[i] = y[i]
		}
	}
	return c
}

// mutated makes some changes to a copy. A number moves by any of a range of sizes, from one step to its whole axis.
func (b *breeder) mutated(parent combination, changes int) combination {
	c := slices.Clone(parent)
	for range changes {
		i := b.below(len(c))
		a := &b.space[i]
		if !a.ordered {
			c[i] = b.below(a.size)
			continue
		}
		_, doublings := math.Frexp(float64(a.size))
		move := 1 + b.below(1<<b.below(doublings))
		if b.rolls.Chance(0.5) {
			move = -move
		}
		c[i] = min(max(c[i]+move, 0), a.size-1)
	}
	return c
}

// withKin puts some or all of the members of one kin into a copy.
func (b *breeder) withKin(parent combination) combination {
	c, members := slices.Clone(parent), slices.Clone(b.kins[b.below(len(b.kins))])
	b.rolls.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	count := max(b.rolls.Int(2, len(members)), b.rolls.Int(2, len(members)))
	for _, m := range members[:count] {
		c[m.axis] = m.place
	}
	return c
}

// repair changes c until it meets the requirements on parameters, and reports whether it does.
func (b *breeder) repair(c combination) bool {
	for range 4 * len(c) {
		unmet := keep(b.onParams, func(r *requirement) bool { return r.shortfall(r.fixedPart(b.valuesOf(c))) > 0 })
		if len(unmet) == 0 {
			return true
		}
		axes := unmet[b.below(len(unmet))].involves()
		if len(axes) == 0 {
			return false
		}
		i := axes[b.below(len(axes))]
		if b.space[i].ordered {
			b.slide(c, i)
			continue
		}
		changed := c.with(i, b.below(b.space[i].size))
		if b.paramShortfall(changed) <= b.paramShortfall(c) {
			c[i] = changed[i]
		}
	}
	return b.paramShortfall(c) == 0
}

// slide moves one number of c to where it strays least from the requirements on parameters, and no further.
func (p *pool) slide(c combination, axis int) {
	start, size, least := c[axis], p.space[axis].size, p.paramShortfall(c)
	for step := size / 2; step > 0; {
		before := c[axis]
		for _, place := range []int{before - step, before + step} {
			if place < 0 || place >= size {
				continue
			}
			shortfall := p.paramShortfall(c.with(axis, place))
			isNearer := max(place-start, start-place) < max(c[axis]-start, start-c[axis])
			if shortfall < least || shortfall == least && isNearer {
				c[axis], least = place, shortfall
			}
		}
		if c[axis] == before {
			step /= 2
		}
	}
}
