package matchups

import (
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/portable"
)

const (
	// mostInMetagame is the most builds, clones aside, for which pick rates are found. The work grows with its cube.
	mostInMetagame = 128
	// lopsidedScore is the score past which a pair is lopsided: the "7–3 matchup" of fighting games.
	lopsidedScore = 0.7
	// A game is solved again under so many draws of its noise. A large one gets the fewest.
	mostRedraws, fewestRedraws = 400, 80
	// noiseSlack is how many standard errors a build may seem to gain against a mix that is a true equilibrium.
	noiseSlack = 2.5
	// A game is ambiguous if its equilibrium lies over wideDrift from the centre of all that noise
	// allows, or over leastDrift when that noise also changes which builds are picked.
	wideDrift, leastDrift = 0.1, 0.03
)

// A metagame is a league with its clones merged: builds that score just the same against every other.
type metagame struct {
	clones [][]int // the builds of each group
	edges  [][]*analysis.Combination
	// tilt is the log of each group's size, so that the entropy is that of the builds.
	tilt []float64
}

// newMetagame returns nil if there are too many builds.
func (l *league) newMetagame(order []int) *metagame {
	m := new(metagame)
	for _, build := range order {
		group := slices.IndexFunc(m.clones, func(group []int) bool { return l.areClones(group[0], build) })
		switch {
		case group >= 0:
			m.clones[group] = append(m.clones[group], build)
		case len(m.clones) == mostInMetagame:
			return nil
		default:
			m.clones = append(m.clones, []int{build})
		}
	}
	for _, group := range m.clones {
		var row []*analysis.Combination
		for _, other := range m.clones {
			row = append(row, l.score(group[0], other[0]).Minus(analysis.Constant(0.5)))
		}
		m.edges, m.tilt = append(m.edges, row), append(m.tilt, portable.Log(float64(len(group))))
	}
	return m
}

// areClones reports whether two builds are even, and have had the same scores in every batch of trials.
func (l *league) areClones(i, j int) bool {
	for k := range l.size {
		d := l.score(i, k).Minus(l.score(j, k))
		if math.Abs(d.Value) > analysis.Roundoff || d.Covariance(d) > analysis.Roundoff*analysis.Roundoff {
			return false
		}
	}
	return true
}

// gameOf returns the game whose entries above the diagonal are read from the edges.
func (m *metagame) gameOf(read func(*analysis.Combination) float64) game {
	g := make(game, len(m.edges))
	for i := range g {
		g[i] = make([]float64, len(g))
		for j := range i {
			g[j][i] = read(m.edges[j][i])
			g[i][j] = -g[j][i]
		}
	}
	return g
}

// each returns a number for each group.
func (m *metagame) each(f func(group int) float64) []float64 {
	numbers := make([]float64, len(m.edges))
	for group := range numbers {
		numbers[group] = f(group)
	}
	return numbers
}

// against returns a group's edge against a mix.
func (m *metagame) against(group int, mix []float64) *analysis.Combination {
	edge := analysis.Constant(0)
	for other, share := range mix {
		edge = analysis.Combine(1, edge, share, m.edges[group][other])
	}
	return edge
}

// shares returns each group's pick rate, and whether other mixes do as well as far as the trials show.
func (m *metagame) shares() (shares []answer.Estimate, ambiguous bool) {
	measured := m.gameOf(func(edge *analysis.Combination) float64 { return edge.Value })
	mix := measured.solve(m.tilt, make([]float64, len(measured)))
	if len(m.edges) > 1 && m.edges[0][1].IsExact() {
		return m.exactShares(measured, mix)
	}
	centre, noise := m.centre(measured)
	drift := slices.Max(m.each(func(group int) float64 { return math.Abs(centre[group] - mix[group]) }))
	shares, isSteady := m.redrawn(mix)
	ambiguous = drift > wideDrift || drift > leastDrift && !isSteady
	// What unfinished trials and rare rolls could add has no distribution, so it is allowed for in full.
	bias := m.each(func(group int) float64 {
		return slices.Max(m.each(func(other int) float64 { return m.edges[group][other].Bias }))
	})
	for group := range shares {
		e := &shares[group]
		e.Value = mix[group]
		if slices.Max(bias) > 0 {
			least, most := measured.extremes(group, bias)
			e.Low, e.High = e.Low-(e.Value-least), e.High+(most-e.Value)
		}
		if ambiguous {
			least, most := measured.extremes(group, noise)
			*e = answer.Estimate{Value: centre[group], Low: min(e.Low, least), High: max(e.High, most)}
		}
		e.Low, e.High = min(e.Low, e.Value), max(e.High, e.Value)
	}
	return shares, ambiguous
}

// exactShares bounds each group's pick rate by the least and the most that it has in any equilibrium.
func (m *metagame) exactShares(measured game, mix []float64) (shares []answer.Estimate, ambiguous bool) {
	slack := m.each(func(group int) float64 {
		return slices.Max(m.each(func(other int) float64 { return m.edges[group][other].StdErr() + m.edges[group][other].Bias }))
	})
	for group, share := range mix {
		least, most := measured.extremes(group, slack)
		shares = append(shares, answer.Estimate{Value: share, Low: min(least, share), High: max(most, share)})
		ambiguous = ambiguous || most-least > leastDrift
	}
	return shares, ambiguous
}

// centre returns the mix of greatest entropy among all that noise allows, and the slack that it allows each group.
//
// Where a game has many equilibria, noise picks one of the most extreme, and this is the better estimate. Slack also
// draws the mix towards even shares, in proportion to its size, so that is taken out again as 2x(ε) − x(2ε).
func (m *metagame) centre(measured game) (mix, slack []float64) {
	mix = measured.solve(m.tilt, m.each(func(group int) float64 {
		return noiseSlack * slices.Max(m.each(func(other int) float64 { return m.edges[group][other].StdErr() }))
	}))
	slack = m.each(func(group int) float64 { return noiseSlack * m.against(group, mix).StdErr() })
	near := measured.solve(m.tilt, slack)
	far := measured.solve(m.tilt, m.each(func(group int) float64 { return 2 * slack[group] }))
	return normalised(m.each(func(group int) float64 { return max(2*near[group]-far[group], 0) })), slack
}

// extremes returns the least and the most that a group has in any mix against which none gains more than its slack.
func (g game) extremes(group int, slack []float64) (least, most float64) {
	const steep = 500 // beside which entropy counts for next to nothing
	tilt := make([]float64, len(g))
	tilt[group] = -steep
	least = g.solve(tilt, slack)[group]
	tilt[group] = steep
	return least, g.solve(tilt, slack)[group]
}

// redrawn returns the middle 95% of each group's pick rates, over games with noise like that of the trials.
// It also reports whether nine in ten of those pick the same builds as the mix.
func (m *metagame) redrawn(mix []float64) (bounds []answer.Estimate, isSteady bool) {
	size, batches := len(m.edges), analysis.Batches
	for _, row := range m.edges {
		for _, edge := range row {
			batches = min(batches, edge.Batches)
		}
	}
	bounds = slices.Repeat([]answer.Estimate{{High: 1}}, size)
	if batches < 2 {
		return bounds, false
	}
	const work = mostRedraws * 24 * 24 * 24
	count := min(max(work/(size*size*size), fewestRedraws), mostRedraws)
	// The noise is itself estimated from the batches, which Student's t allows for.
	spread := analysis.Critical(analysis.UsualRisk, batches-1) / distributions.Critical(1-analysis.UsualRisk, math.Inf(1))
	rates, changed := make([][]float64, size), 0
	for draw := range count {
		rolls := distributions.NewStream(0, int64(draw))
		var weights [analysis.Batches]float64
		for b := range weights {
			weights[b] = rolls.Normal(0, spread)
		}
		g := m.gameOf(func(edge *analysis.Combination) float64 { return edge.Redrawn(&weights, rolls.Normal(0, spread)) })
		solved := g.solveLike(mix)
		if solved == nil {
			changed++
			solved = g.solve(m.tilt, make([]float64, size))
		}
		for group, rate := range solved {
			rates[group] = append(rates[group], rate)
		}
	}
	tail := count/40 - 1 // the kth of n sorted draws has k/(n + 1) of their law below it
	for group := range bounds {
		slices.Sort(rates[group])
		bounds[group].Low, bounds[group].High = rates[group][tail], rates[group][count-1-tail]
	}
	return bounds, 10*changed <= count
}

// addMetagame gives pick rates to the standings of the builds, which are in the given order, and marks the lopsided pairs.
func (l *league) addMetagame(to *Matchups, order []int) {
	for i, row := range to.Pairs {
		for j := range row {
			score := l.score(order[i], order[j]).Estimate(l.risk)
			row[j].Lopsided = score.Low > lopsidedScore || score.High < 1-lopsidedScore
		}
	}
	m := l.newMetagame(order)
	if m == nil {
		return
	}
	shares, ambiguous := m.shares()
	to.Ambiguous = ambiguous
	for group, builds := range m.clones {
		// The solver's last digits are not the game's.
		round := func(rate float64) float64 { return math.Round(rate/float64(len(builds))*1e6) / 1e6 }
		share := shares[group].AsShare()
		for _, build := range builds {
			standing := &to.Builds[slices.Index(order, build)]
			standing.PickRate = &answer.Estimate{Value: round(share.Value), Low: round(share.Low), High: round(share.High)}
			if build != builds[0] {
				standing.CloneOf = to.Builds[slices.Index(order, builds[0])].Name
			}
		}
	}
}
