package exact

import (
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A part takes along the traps that read what is inside it, or else any index or division would keep it from being one.

func (n *node) isTrap() bool { return n.op == ir.Trap || n.op == ir.Check || n.op == ir.TooDeep }

// realReaders counts the readers of n that serve more than traps.
func (f *partFinder) realReaders(n *node) int {
	count, known := f.real[n]
	if known {
		return count
	}
	for _, reader := range f.readers[n] {
		if !f.onlyTraps(reader) {
			count++
		}
	}
	f.real[n] = count
	return count
}

func (f *partFinder) onlyTraps(n *node) bool {
	return n.isTrap() || !f.isRoot[n] && n.op != ir.Loop && f.realReaders(n) == 0
}

// addTraps adds to a part the traps that read what is inside it, with all that serves only them. It reports false if they cannot go with it.
func (f *partFinder) addTraps(p *part, inside map[*node]bool) bool {
	for i := 1; i < len(p.nodes); i++ {
		n := p.nodes[i]
		if slices.Contains(f.reads[n], p.root) {
			return false
		}
		for _, m := range slices.Concat(f.readers[n], f.reads[n]) {
			if !inside[m] && f.onlyTraps(m) && (!f.isTied(m) || slices.Contains(f.readers[n], m)) {
				p.nodes, inside[m] = append(p.nodes, m), true
			}
		}
		if f.isTied(n) || f.taken[n] {
			return false
		}
	}
	return true
}

// followFrom reports whether any of some nodes needs the root, as what a later trap reads may.
func (f *partFinder) followFrom(nodes []*node, root *node) bool {
	seen := map[*node]bool{}
	var needsRoot func(n *node) bool
	needsRoot = func(n *node) bool {
		if seen[n] || n.home != root.home {
			return false
		}
		seen[n] = true
		// The operands of a part that has been taken out are not among its reads.
		return n == root || slices.ContainsFunc(f.reads[n], needsRoot) || slices.ContainsFunc(n.in, needsRoot)
	}
	found := slices.ContainsFunc(nodes, needsRoot)
	f.budget.spend(costOfLookup * len(seen))
	return found
}
