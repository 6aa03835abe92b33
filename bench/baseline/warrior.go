package main

import "math"

// The rules of warrior.star at their defaults.

const fightLength, executeAt = 180.0, 144.0

const (
	mainHand = iota
	offHand
	heroic
	bloodthirst
	whirlwind
	execute
	extraSwing
)

const deathWish, reckless, flurry = 2, 3, 4 // after the two hands' enchantments

type warrior struct {
	rng                                                   uint64
	rage, gcd, thirstAt, whirlAt, bloodAt, extraAt, since float64
	swingAt                                               [2]float64
	until                                                 [4]float64
	uptime                                                [5]float64
	damage                                                [7]float64
	charges                                               int
	extra, usedWish, usedReckless                         bool
}

func (w *warrior) unit() float64 {
	w.rng += 0x9e3779b97f4a7c15
	z := (w.rng ^ w.rng>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return float64((z^z>>31)>>11) / (1 << 53)
}

func later(now, seconds float64) float64 { return math.RoundToEven((now+seconds)*1000) / 1000 }

func (w *warrior) buff(kind int, now, seconds float64) {
	w.uptime[kind] += min(now+seconds, fightLength) - max(now, min(w.until[kind], fightLength))
	w.until[kind] = later(now, seconds)
}

func (w *warrior) power(now float64) float64 {
	power := 1400.0
	for hand := range 2 {
		if w.until[hand] > now {
			power += 200
		}
	}
	return power
}

func (w *warrior) deal(source int, base float64, white bool, now float64) float64 {
	avoided, glancing, crit, critical := 6.0, 0.0, 25.2, 2.2
	if white {
		avoided, glancing, critical = 25, 40, 2
	}
	if w.until[reckless] > now {
		crit += 100
	}
	switch roll := 100 * w.unit(); {
	case roll < avoided:
		return 0
	case roll < avoided+glancing:
		base *= 0.85
	case roll < avoided+glancing+crit:
		base *= critical
		if w.charges == 0 {
			w.since = now
		}
		w.charges = 3
	}
	base *= 0.85
	if w.until[deathWish] > now {
		base *= 1.2
	}
	w.damage[source] += base
	return base
}

func (w *warrior) gain(rage float64) { w.rage = min(100, w.rage+rage) }

var speed = [2]float64{2.6, 1.8}

func (w *warrior) procs(hand int, now float64) {
	if w.unit() < speed[hand]/60 {
		w.buff(hand, now, 15)
	}
	if w.unit() < 0.4 {
		w.gain(1)
	}
	if w.unit() < 0.02 && now >= w.extraAt {
		w.extraAt, w.extra, w.swingAt[mainHand] = later(now, 2), true, now
	}
}

func (w *warrior) swing(hand int, now float64) {
	if w.charges > 0 {
		w.charges--
		if w.charges == 0 {
			w.uptime[flurry] += now - w.since
		}
	}
	base, source := w.power(now)/14*speed[hand], hand
	if hand == offHand {
		base = (base + 80 + 70*w.unit()) * 0.625
	} else {
		base += 115 + 100*w.unit()
		if w.extra {
			source, w.extra = extraSwing, false
		}
	}
	var dealt float64
	if hand == mainHand && w.rage >= 50 && now < executeAt {
		w.rage -= 12
		dealt = w.deal(heroic, base+157, false, now)
	} else {
		dealt = w.deal(source, base, true, now)
		w.gain(dealt * 7.5 / 230.6)
	}
	delay := speed[hand]
	if w.charges > 0 {
		delay /= 1.3
	}
	w.swingAt[hand] = later(now, delay)
	if dealt > 0 {
		w.procs(hand, now)
	}
}

func (w *warrior) act(now float64) {
	if now >= w.bloodAt {
		w.bloodAt = later(now, 60)
		w.gain(20)
	}
	var dealt float64
	switch {
	case now < w.gcd:
		return
	case !w.usedWish && now >= fightLength-31.5 && w.rage >= 10:
		w.usedWish, w.rage = true, w.rage-10
		w.buff(deathWish, now, 30)
	case !w.usedReckless && now >= fightLength-16.5:
		w.usedReckless = true
		w.buff(reckless, now, 15)
	case now >= executeAt && w.rage >= 15:
		w.rage -= 15
		dealt = w.deal(execute, 600+15*w.rage, false, now)
		if dealt > 0 {
			w.rage = 0
		}
	case now >= w.thirstAt && w.rage >= 30:
		w.rage, w.thirstAt = w.rage-30, later(now, 6)
		dealt = w.deal(bloodthirst, 0.45*w.power(now), false, now)
	case now >= w.whirlAt && w.rage >= 25:
		w.rage, w.whirlAt = w.rage-25, later(now, 10)
		dealt = w.deal(whirlwind, 115+100*w.unit()+w.power(now)/14*2.4, false, now)
	default:
		return
	}
	w.gcd = later(now, 1.5)
	if dealt > 0 {
		w.procs(mainHand, now)
	}
}

func (w *warrior) fight() {
	for now := 0.0; now < fightLength; {
		for hand := range 2 {
			if w.swingAt[hand] <= now {
				w.swing(hand, now)
			}
		}
		w.act(now)
		next := min(w.swingAt[0], w.swingAt[1])
		for _, at := range [...]float64{w.gcd, w.thirstAt, w.whirlAt, w.bloodAt} {
			if now < at && at < next {
				next = at
			}
		}
		now = next
	}
	if w.charges > 0 {
		w.uptime[flurry] += fightLength - w.since
	}
}

func warriorFights(r rng, trials int) map[string]float64 {
	w := warrior{rng: uint64(r)}
	var damage, flurrying float64
	for range trials {
		w = warrior{rng: w.rng, swingAt: [2]float64{0, 0.5}}
		w.fight()
		for _, part := range w.damage {
			damage += part
		}
		flurrying += w.uptime[flurry]
	}
	seconds := fightLength * float64(trials)
	return map[string]float64{"dps": damage / seconds, "uptime.flurry": flurrying / seconds}
}
