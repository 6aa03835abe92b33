package main

// armies holds the parameters of risk_battle.star.
type armies struct{ attackers, defenders int }

var tenAgainstTen = &armies{attackers: 10, defenders: 10}

// roll fills dice, highest first, by insertion: it neither allocates nor calls a general sort.
func roll(r *rng, dice []int) {
	for i := range dice {
		die := 1 + r.below(6)
		for ; i > 0 && dice[i-1] < die; i-- {
			dice[i] = dice[i-1]
		}
		dice[i] = die
	}
}

func (p *armies) battles(r rng, trials int) map[string]float64 {
	wins, survivors, rounds := 0, 0, 0
	var redDice, whiteDice [3]int
	for range trials {
		a, d := p.attackers, p.defenders
		for a > 0 && d > 0 {
			rounds++
			red, white := redDice[:min(a, 3)], whiteDice[:min(d, 2)]
			roll(&r, red)
			roll(&r, white)
			for i := range min(len(red), len(white)) {
				if red[i] > white[i] {
					d--
				} else {
					a--
				}
			}
		}
		if d == 0 {
			wins++
		}
		survivors += a
	}
	return map[string]float64{"win": mean(wins, trials), "survivors": mean(survivors, trials), "rounds": mean(rounds, trials)}
}
