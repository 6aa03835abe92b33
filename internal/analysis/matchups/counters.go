package matchups

import "slices"

// cycles returns the shortest counter cycle through each build that is in one.
func (m *Matchups) cycles() [][]string {
	var found [][]int
	for start := range m.Builds {
		cycle := m.shortestCycle(start)
		if cycle == nil {
			continue
		}
		strongest := slices.Index(cycle, slices.Min(cycle))
		found = append(found, slices.Concat(cycle[strongest:], cycle[:strongest]))
	}
	slices.SortFunc(found, slices.Compare)
	var named [][]string
	for _, cycle := range slices.CompactFunc(found, slices.Equal) {
		names := make([]string, len(cycle))
		for i, build := range cycle {
			names[i] = m.Builds[build].Name
		}
		named = append(named, names)
	}
	return named
}

// shortestCycle searches breadth first along clear wins.
func (m *Matchups) shortestCycle(start int) []int {
	reached := map[int]bool{start: true}
	for paths := [][]int{{start}}; len(paths) > 0; paths = paths[1:] {
		path := paths[0]
		for next, pair := range m.Pairs[path[len(path)-1]] {
			switch {
			case pair.Edge <= 0:
			case next == start:
				return path
			case !reached[next]:
				reached[next] = true
				paths = append(paths, append(slices.Clone(path), next))
			}
		}
	}
	return nil
}
