package main

// banner holds the parameters of genshin_pity.star.
type banner struct {
	copies, softPity, hardPity   int
	baseRate, ramp, featuredRate float64
}

var characterBanner = &banner{copies: 1, softPity: 74, hardPity: 90, baseRate: 0.006, ramp: 0.06, featuredRate: 0.5}

func (p *banner) fiveStarRate(pity int) float64 {
	if pity >= p.hardPity {
		return 1
	}
	if pity < p.softPity {
		return p.baseRate
	}
	return p.baseRate + p.ramp*float64(pity-p.softPity+1)
}

func (p *banner) wishes(r rng, trials int) map[string]float64 {
	pulls, fiveStars := 0, 0
	for range trials {
		pity, guaranteed := 0, false
		for copies := 0; copies < p.copies; {
			pulls++
			pity++
			if !r.chance(p.fiveStarRate(pity)) {
				continue
			}
			pity = 0
			fiveStars++
			if guaranteed || r.chance(p.featuredRate) {
				copies++
				guaranteed = false
			} else {
				guaranteed = true
			}
		}
	}
	return map[string]float64{"pulls": mean(pulls, trials), "five_stars": mean(fiveStars, trials)}
}
