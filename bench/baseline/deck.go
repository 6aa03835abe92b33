package main

import "slices"

// The rules of deck.star at their defaults.

type card struct {
	cost, damage, hits, block, draw, strength, vulnerable, weak, energy, selfDamage int
	exhaust, copies                                                                 bool
}

var cards = []card{{cost: 1, damage: 6, hits: 1}, {cost: 1, block: 5}, {cost: 2, damage: 8, hits: 1, vulnerable: 2}}

type cardFight struct {
	rng                                                  uint64
	pile, hand, discard                                  []int
	hp, enemy, block, strength, vulnerable, weak, energy int
	damageBy                                             [3]int
}

// below is rng.below without the last mixing step, which leaves the high bits as they are.
func (f *cardFight) below(n int) int {
	f.rng += 0x9e3779b97f4a7c15
	z := (f.rng ^ f.rng>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return int((z >> 32) * uint64(n) >> 32)
}

func (f *cardFight) draw(n int) {
	for range n {
		if len(f.pile) == 0 {
			f.pile, f.discard = f.discard, f.pile
			for i := len(f.pile) - 1; i > 0; i-- {
				j := f.below(i + 1)
				f.pile[i], f.pile[j] = f.pile[j], f.pile[i]
			}
		}
		if last := len(f.pile) - 1; last >= 0 && len(f.hand) < 10 {
			f.hand, f.pile = append(f.hand, f.pile[last]), f.pile[:last]
		}
	}
}

func (f *cardFight) hit(c *card) int {
	damage := c.damage + f.strength
	if f.vulnerable > 0 {
		damage = damage * 3 / 2
	}
	return damage * c.hits
}

// best returns the place in the hand of the playable card that scores most, or -1.
func (f *cardFight) best(incoming int) int {
	best, most := -1, -1.0
	for i, kind := range f.hand {
		if c := &cards[kind]; c.cost <= f.energy {
			value := float64(f.hit(c)+4*c.draw+8*c.strength+3*c.vulnerable+2*c.weak) + 1.3*float64(min(c.block, max(0, incoming-f.block)))
			value /= max(float64(c.cost), 0.5)
			if value > most {
				best, most = i, value
			}
		}
	}
	return best
}

func (f *cardFight) play(place int) {
	kind := f.hand[place]
	c := &cards[kind]
	f.hand = slices.Delete(f.hand, place, place+1)
	dealt := min(f.hit(c), f.enemy)
	f.energy += c.energy - c.cost
	f.enemy -= dealt
	f.damageBy[kind] += dealt
	f.hp -= c.selfDamage
	f.block += c.block
	f.strength += c.strength
	f.vulnerable += c.vulnerable
	f.weak += c.weak
	f.draw(c.draw)
	if c.copies {
		f.discard = append(f.discard, kind)
	}
	if !c.exhaust {
		f.discard = append(f.discard, kind)
	}
}

func (f *cardFight) run() (turns int) {
	for rage := 0; f.hp > 0 && f.enemy > 0; turns++ {
		f.energy, f.block = 3, 0
		f.draw(5)
		move, incoming := f.below(100), 0
		if move < 45 {
			incoming = 16 + rage
		} else if move < 75 {
			incoming = 10 + rage
		}
		for f.enemy > 0 {
			place := f.best(incoming)
			if place < 0 {
				break
			}
			f.play(place)
		}
		f.discard, f.hand = append(f.discard, f.hand...), f.hand[:0]
		if f.enemy > 0 {
			if move >= 75 {
				rage += 3
			}
			if f.weak > 0 {
				incoming = incoming * 3 / 4
			}
			f.hp -= max(0, incoming-f.block)
		}
		f.vulnerable, f.weak = max(0, f.vulnerable-1), max(0, f.weak-1)
	}
	return turns
}

func cardFights(r rng, trials int) map[string]float64 {
	f := cardFight{rng: uint64(r)}
	wins, turns := 0, 0
	for range trials {
		starter := append(f.discard[:0], 0, 0, 0, 0, 0, 1, 1, 1, 1, 2)
		f = cardFight{rng: f.rng, hp: 60, enemy: 110, pile: f.pile[:0], hand: f.hand[:0], discard: starter}
		turns += f.run()
		if f.hp > 0 {
			wins++
		}
	}
	return map[string]float64{"win": mean(wins, trials), "turns": mean(turns, trials)}
}
