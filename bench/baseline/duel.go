package main

// fighter holds the parameters of duel.star. They are variables, as in any
// program that sweeps them.
type fighter struct {
	hp, low, high, armor, critMultiplier int
	dodge, crit, block                   float64
}

var fighters = &fighter{hp: 500, low: 20, high: 40, armor: 5, critMultiplier: 2, dodge: 0.15, crit: 0.25, block: 0.2}

func (p *fighter) swing(r *rng) int {
	if r.chance(p.dodge) {
		return 0
	}
	damage := p.low + r.below(p.high-p.low+1)
	if r.chance(p.crit) {
		damage *= p.critMultiplier
	}
	if r.chance(p.block) {
		damage /= 2
	}
	return max(damage-p.armor, 0)
}

func (p *fighter) swings(r rng, trials int) map[string]float64 {
	damage := 0
	for range trials {
		damage += p.swing(&r)
	}
	return map[string]float64{"damage": mean(damage, trials)}
}

func (p *fighter) duels(r rng, trials int) map[string]float64 {
	wins, rounds := 0, 0
	for range trials {
		a, b := p.hp, p.hp
		for a > 0 && b > 0 {
			b -= p.swing(&r)
			if b > 0 {
				a -= p.swing(&r)
			}
			rounds++
		}
		if a > 0 {
			wins++
		}
	}
	return map[string]float64{"win": mean(wins, trials), "rounds": mean(rounds, trials)}
}

// branchFreeDuels is duels as an expert would tune it: each chance becomes a
// mask, so the processor has only the end of the fight to mispredict.
func (p *fighter) branchFreeDuels(r rng, trials int) map[string]float64 {
	dodge, crit, block := threshold(p.dodge), threshold(p.crit), threshold(p.block)
	low, faces, extra, armor := p.low, p.high-p.low+1, p.critMultiplier-1, p.armor
	wins, rounds := 0, 0
	for range trials {
		swings := 0
		for attacker, defender := p.hp, p.hp; attacker > 0; swings++ {
			dodged := r.mask(dodge)
			damage := low + r.below(faces)
			damage += damage * extra & r.mask(crit)
			damage >>= r.mask(block) & 1
			damage -= armor
			attacker, defender = defender-damage&^(damage>>63|dodged), attacker
		}
		wins += swings & 1
		rounds += (swings + 1) >> 1
	}
	return map[string]float64{"win": mean(wins, trials), "rounds": mean(rounds, trials)}
}

func threshold(p float64) int { return int(p * (1 << 53)) }

// mask returns all ones with probability threshold / 2^53, and otherwise zero.
func (r *rng) mask(threshold int) int { return (int(r.next()>>11) - threshold) >> 63 }
