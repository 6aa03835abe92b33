package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// fewFaces is the most that a die may have and still be rolled face by face when it is only compared.
const fewFaces = 6

// findThresholds gives each die that is only compared the numbers that it is compared with, as further
// operands. One face then stands for all those between two thresholds, so a die may have any number.
func (p *plan) findThresholds() {
	l := p.layOut()
	for _, die := range l.all {
		if die.op != ir.Range || len(die.in) > 2 || l.isRoot[die] || die.in[1].isConstant() && die.in[1].x <= fewFaces {
			continue
		}
		var thresholds []*node
		for _, reader := range l.readers[die] {
			if reader.op < ir.Less || reader.op > ir.Same || reader.readsUniform {
				thresholds = nil
				break
			}
			thresholds = append(thresholds, reader.in[int(truth(reader.in[0] == die))])
		}
		seen := map[*node]bool{}
		var needsDie func(n *node) bool
		needsDie = func(n *node) bool {
			p.budget.spend(costOfLookup)
			isNew := !seen[n]
			seen[n] = true
			return n == die || isNew && (n.usesHeap() && n.at > die.at || slices.ContainsFunc(l.reads[n], needsDie))
		}
		if !slices.ContainsFunc(thresholds, needsDie) {
			die.in = slices.Concat(die.in, thresholds)
			l.reads[die] = append(l.reads[die], thresholds...)
		}
	}
}

// stretches appends an outcome for each run of a die's faces that compare alike with the thresholds.
func stretches(first, count float64, thresholds []float64, list []outcome) []outcome {
	starts := make([]float64, 0, 16)
	for _, t := range thresholds {
		for _, start := range [...]float64{math.Ceil(t), math.Floor(t) + 1} {
			if first < start && start < first+count {
				starts = append(starts, either(start == 0, 0, start)) // not −0
			}
		}
	}
	slices.Sort(starts)
	for _, next := range append(slices.Compact(starts), first+count) {
		list = append(list, outcome{value: first, probability: (next - first) / count})
		first = next
	}
	return list
}
