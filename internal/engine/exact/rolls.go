package exact

import (
	"fmt"
	"math"

	"github.com/swingset/swingset/internal/ir"
)

// maxOutcomes bounds those of one roll.
const maxOutcomes = 1 << 21

// roll follows one outcome of a roll. One that is certain needs no state.
func (m *machine) roll(in *instruction, a, b float64) outcome {
	switch {
	case in.op == ir.Chance && (a >= 1 || !(a > 0)):
		return value(truth(a >= 1))
	case in.op == opDraw:
		m.work += costOfLookup
		solved := m.solvePart(in.node.part, m.operands(in))
		if !m.rolled {
			m.allow(solved.roundings)
		}
		drawn := m.takeFrom(solved.outcomes)
		if drawn.fate > finished {
			drawn.at = in.node.ownPlace(drawn.at)
		}
		return drawn
	}
	return m.take(func() []outcome {
		m.buffer = m.outcomesOf(in.node, m.operands(in), m.buffer[:0])
		return m.buffer
	})
}

// outcomesOf appends the outcomes of a roll, given its operands. A trial with operands that make no sense is about to be trapped.
func (m *machine) outcomesOf(n *node, operands []float64, list []outcome) []outcome {
	if n.op == opDraw {
		solved := m.solvePart(n.part, operands)
		m.allow(solved.roundings)
		return append(list, solved.outcomes...)
	}
	var padded [2]float64
	copy(padded[:], operands)
	switch a, b := padded[0], padded[1]; {
	case n.op == ir.Chance:
		return append(list, outcome{value: 1, probability: a}, outcome{value: 0, probability: width(a, 1)})
	case n.op == ir.Range && b >= 1 && len(operands) > 2:
		list = stretches(a, b, operands[2:], list)
	case n.op == ir.Range && b >= 1:
		m.allowOutcomes(n, b)
		for k := range int(b) {
			list = append(list, outcome{value: a + float64(k), probability: 1 / b})
		}
	case n.op == ir.Dice && a >= 0 && b >= 1:
		m.allowOutcomes(n, a*(b-1))
		m.allow(int(a * (b + 1)))
		for k, p := range m.totalsOfDice(n, int(a), int(b)) {
			list = append(list, outcome{value: a + float64(k), probability: p})
		}
	case n.op == ir.Weighted:
		list = weighted(operands, list)
	case n.op == ir.Binomial && a >= 0:
		list = m.binomial(n, a, b, list)
	case n.op == ir.Normal:
		m.refuse(n.at, "this is a continuous roll", "use dice or a weighted choice, or sample these rules")
	}
	if len(list) == 0 {
		return append(list, outcome{probability: 1, ending: ending{fate: trapped}})
	}
	return list
}

// width returns hi − lo for two probabilities. Where that is short, it is what the decimals that
// they were written as would give: 1 − 0.999999 is one in a million, and not 3 parts in 10^11 more.
// With over 12 places, a number that was worked out might look like such a decimal by chance.
func width(lo, hi float64) float64 {
	if decimal := math.Round((hi-lo)*1e12) / 1e12; decimal > 0 && decimal < hi/8 && (hi-decimal == lo || lo+decimal == hi) {
		return decimal
	}
	return hi - lo
}

func (s *solver) allowOutcomes(n *node, count float64) {
	if count > maxOutcomes {
		s.refuse(n.at, fmt.Sprintf("too many states: this roll has %.3g outcomes", count), "use smaller numbers, or sample these rules")
	}
}

func weighted(weights []float64, list []outcome) []outcome {
	var sum total
	for _, weight := range weights {
		sum.add(weight)
	}
	for k, weight := range weights {
		if weight > 0 {
			list = append(list, outcome{value: float64(k), probability: weight / sum.value()})
		}
	}
	return list
}

// totalsOfDice returns the probability of each total from n up. It adds a die at a time, since a sliding sum would subtract.
func (s *solver) totalsOfDice(roll *node, n, sides int) []float64 {
	key := [2]int{n, sides}
	if known := s.dice[key]; known != nil {
		return known
	}
	s.at = roll.at
	s.spend(int(min(math.Pow(float64(n)*float64(sides), 2), 2*maxWork)))
	totals := []float64{1}
	for range n {
		s.check()
		next := make([]float64, len(totals)+sides-1)
		for k, p := range totals {
			if p < tiniest {
				continue // it is still listed, as a total that can happen
			}
			p /= float64(sides)
			for face := range next[k : k+sides] {
				next[k+face] += p
			}
		}
		totals = next
	}
	s.dice[key] = totals
	s.bytes += 8 * len(totals)
	return totals
}

// tiniest is a probability that is as good as lost: arithmetic on those far below it is slow, and then gives 0.
const tiniest = 1e-290

// trace stands for an amount that is lost, but can happen. No sum of traces comes to tiniest.
const trace = 1e-305

// binomial works outwards from the likeliest count. Among many tries, it leaves the counts that no float could weigh unexplored.
func (m *machine) binomial(roll *node, n, p float64, list []outcome) []outcome {
	if p >= 1 || !(p > 0) {
		return append(list, outcome{value: n * truth(p >= 1), probability: 1})
	}
	const fewTries = 2000
	mode, odds := min(math.Floor((n+1)*p), n), p/(1-p)
	total := 0.0
	add := func(k, weight float64) bool {
		m.allowOutcomes(roll, float64(len(list)))
		if weight < 1e-40 && n > fewTries {
			list = append(list, outcome{probability: weight * n, ending: ending{unexplored, roll.at}})
			return false
		}
		list, total = append(list, outcome{value: k, probability: weight}), total+weight
		return true
	}
	for k, weight := mode, 1.0; k <= n && add(k, weight); k++ {
		weight *= odds * (n - k) / (k + 1)
	}
	for k, weight := mode, 1.0; k > 0; k-- {
		weight *= k / (odds * (n - k + 1))
		if !add(k-1, weight) {
			break
		}
	}
	for i := range list {
		list[i].probability /= total
	}
	m.allow(6 * len(list))
	return list
}
