package compile

import (
	"math/rand/v2"
	"testing"
)

// Each leaf of a random tree stands for one trial, so a path is the set of the leaves below it.
func TestPathsCoverAndExcludeAsTheirTrialsDo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	all := []*path{{}}
	leaves := []*path{all[0]}
	for range 150 {
		i := max(len(leaves)-1-r.IntN(3), 0) // mostly the newest, which makes the tree deep
		yes, no := leaves[i].child(0), leaves[i].child(0)
		yes.sibling, no.sibling = no, yes
		all = append(all, yes, no)
		leaves[i] = yes
		leaves = append(leaves, no)
	}
	trials := map[*path]map[*path]bool{}
	for _, leaf := range leaves {
		for p := leaf; p != nil; p = p.parent {
			if trials[p] == nil {
				trials[p] = map[*path]bool{}
			}
			trials[p][leaf] = true
		}
	}
	for _, p := range all {
		for _, q := range all {
			shared := 0
			for trial := range trials[q] {
				if trials[p][trial] {
					shared++
				}
			}
			if p.covers(q) != (shared == len(trials[q])) || p.excludes(q) != (shared == 0) {
				t.Fatalf("paths at depths %d and %d share %d of %d trials, but covers is %v and excludes %v",
					p.depth, q.depth, shared, len(trials[q]), p.covers(q), p.excludes(q))
			}
		}
	}
}
