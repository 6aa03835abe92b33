package matchups

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A league holds the rates of seat a in each cell. Cell i×size + j has build i in seat a and j in seat b.
type league struct {
	size        int
	wins, draws []*analysis.Combination
	risk        float64 // of one comparison, corrected for the number of pairs
}

// Play plays every build against every other, from both seats.
// A build's values are named within a seat: "hp" fills a.hp or b.hp.
func Play(ctx context.Context, sim analysis.Simulator, builds []study.Build) (*answer.Answer, *montecarlo.Result, error) {
	l := sim.NewExperiment()
	var err error
	l.Plan.Cells, l.Plan.Names, err = Pairings(builds)
	if err != nil {
		return nil, nil, err
	}
	if err := l.Play(ctx); err != nil {
		return nil, nil, err
	}
	table, err := newLeague(l.Result, len(builds))
	if err != nil {
		return nil, nil, err
	}
	matchups := table.matchups(builds)
	ans := &answer.Answer{Question: Name, Detail: matchups, Findings: matchups.findings(), Trials: l.Spent()}
	ans.Warnings = append(unevenSeats(l.Result, builds), analysis.PartialWarning(l.Result, "win")...)
	return ans, l.Result, table.allowForDoubts(ctx, l, builds, ans)
}

// versus stands between the names of a pair.
const versus = " v "

// Pairings returns the values and the name of every ordered pair of builds, mirror matches included.
// Of n builds, pair i×n + j has build i in seat a and j in seat b.
func Pairings(builds []study.Build) (cells []model.Values, names []string, err error) {
	switch n := len(builds); {
	case n < 2:
		return nil, nil, errors.New("matchups take at least two builds")
	case n*n > montecarlo.MaxCells:
		return nil, nil, fmt.Errorf("%s make over %s matchups; pick the best with sweep compare first",
			digits.Counted(n, "build"), digits.Count(montecarlo.MaxCells))
	}
	for _, a := range builds {
		for _, b := range builds {
			cells = append(cells, Seated(a, b))
			names = append(names, a.Name+versus+b.Name)
		}
	}
	return cells, names, nil
}

// Seated returns the values of two builds, in seats a and b.
func Seated(a, b study.Build) model.Values {
	values := model.Values{}
	for name, value := range a.Values {
		values["a."+name] = value
	}
	for name, value := range b.Values {
		values["b."+name] = value
	}
	return values
}

// unevenSeats warns of parameters that differ between the seats in a mirror match.
func unevenSeats(result *montecarlo.Result, builds []study.Build) []string {
	var uneven []string
	for _, p := range result.Params {
		name, inSeat := strings.CutPrefix(p.Name, "a.")
		for i := 0; inSeat && i < len(builds); i++ {
			mirror := i*len(builds) + i
			if a, b := result.Value(mirror, p.Name), result.Value(mirror, "b."+name); b != nil && digits.Value(a) != digits.Value(b) {
				uneven = append(uneven, fmt.Sprintf("%s (%s and %s)", name, digits.Value(a), digits.Value(b)))
				break
			}
		}
	}
	if len(uneven) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Seats a and b differ in %s, which the builds do not all set. The first-move advantage includes that.", answer.List(uneven))}
}

func newLeague(result *montecarlo.Result, size int) (*league, error) {
	l := &league{size: size, risk: analysis.RankingRisk / float64(size*(size-1)/2)}
	for cell := range result.Cells {
		wins, draws, err := ratesOfSeatA(result, cell)
		if err != nil {
			return nil, err
		}
		l.wins = append(l.wins, wins)
		l.draws = append(l.draws, draws)
	}
	return l, nil
}

func ratesOfSeatA(result *montecarlo.Result, cell int) (wins, draws *analysis.Combination, err error) {
	win, err := analysis.FindMetric(result, "win")
	if err != nil {
		return nil, nil, fmt.Errorf(`matchups need the rules to report "win", true when a wins: %w`, err)
	}
	isOddDraw := func(m montecarlo.Metric) bool { return m.Name == "draw" && m.Kind != model.Rate }
	if win.Kind != model.Rate || slices.ContainsFunc(result.Metrics, isOddDraw) {
		return nil, nil, errors.New(`matchups need "win" and "draw" to be true or false`)
	}
	if err := analysis.NeedValues(result, cell, "win"); err != nil {
		return nil, nil, err
	}
	won, drawn := result.Cells[cell].Metric("win"), result.Cells[cell].Metric("draw")
	wins, draws = analysis.MeanOf(won, true), analysis.Constant(0)
	if drawn.N() > 0 {
		draws = analysis.MeanOf(drawn, true)
	}
	share := func(metric string) float64 { return result.Cells[cell].Share(metric, montecarlo.Split{}) }
	isPartial := drawn.N() != won.N() || result.Plan.Exact && math.Abs(share("draw")-share("win")) > answer.Resolution
	if drawn.N() > 0 && isPartial || wins.Value+draws.Value > 1+analysis.Roundoff {
		return nil, nil, fmt.Errorf(`%s: matchups need every trial to report both "win" and "draw", and never both as true`, result.Describe(cell))
	}
	return wins, draws, nil
}

// ScoreOfSeatA returns seat a's wins and half the draws in one cell.
func ScoreOfSeatA(result *montecarlo.Result, cell int) (*analysis.Combination, error) {
	wins, draws, err := ratesOfSeatA(result, cell)
	if err != nil {
		return nil, err
	}
	return analysis.Combine(1, wins, 0.5, draws), nil
}

func average(a, b *analysis.Combination) *analysis.Combination {
	return analysis.Combine(0.5, a, 0.5, b)
}

// scoreAsA returns i's wins and half its draws, from seat a against j.
func (l *league) scoreAsA(i, j int) *analysis.Combination {
	return analysis.Combine(1, l.wins[i*l.size+j], 0.5, l.draws[i*l.size+j])
}

func (l *league) scoreAsB(i, j int) *analysis.Combination {
	return analysis.Constant(1).Minus(l.scoreAsA(j, i))
}

func (l *league) score(i, j int) *analysis.Combination {
	if i == j {
		return analysis.Constant(0.5)
	}
	return average(l.scoreAsA(i, j), l.scoreAsB(i, j))
}

func (l *league) winRate(i, j int) *analysis.Combination {
	away := j*l.size + i
	return average(l.wins[i*l.size+j], analysis.Constant(1).Minus(l.wins[away]).Minus(l.draws[away]))
}

func (l *league) edge(i, j int) int { return l.score(i, j).Estimate(l.risk).Side(0.5) }

func (l *league) matchup(i, j int) Matchup {
	share := func(r *analysis.Combination) answer.Estimate {
		return r.Estimate(analysis.UsualRisk).AsShare().Settled(true, 0.5)
	}
	return Matchup{
		Cell: i*l.size + j,
		Win:  share(l.winRate(i, j)), Loss: share(l.winRate(j, i)),
		Draw:  share(average(l.draws[i*l.size+j], l.draws[j*l.size+i])),
		Score: share(l.score(i, j)), ScoreAsA: share(l.scoreAsA(i, j)), ScoreAsB: share(l.scoreAsB(i, j)),
		Edge: l.edge(i, j),
	}
}

// dominates reports whether i beats j, and does as well against every other build.
func (l *league) dominates(i, j int) bool {
	const slack = 0.005 // two builds that both always win against a third do as well as each other
	if l.edge(i, j) <= 0 {
		return false
	}
	for k := range l.size {
		if k == i || k == j {
			continue
		}
		gap := l.score(i, k).Minus(l.score(j, k)).Estimate(l.risk)
		if gap.Side(-slack) <= 0 || gap.Exact && gap.Low < 0 {
			return false
		}
	}
	return true
}

func (l *league) matchups(builds []study.Build) *Matchups {
	standings, order := make([]Standing, l.size), make([]int, l.size)
	firstMove, makeups := analysis.Constant(-1), analysis.Makeups(builds)
	for i := range l.size {
		score := analysis.Constant(0)
		for j := range l.size {
			firstMove = analysis.Combine(1, firstMove, 2/float64(l.size*l.size), l.scoreAsA(i, j))
			if j != i {
				score = analysis.Combine(1, score, 1/float64(l.size-1), l.score(i, j))
			}
			if l.dominates(j, i) {
				standings[i].DominatedBy = append(standings[i].DominatedBy, builds[j].Name)
			}
		}
		standings[i].Name, standings[i].Makeup = builds[i].Name, makeups[i]
		standings[i].Score = score.Estimate(analysis.UsualRisk).AsShare()
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if l.wins[0].IsExact() && l.lead(a, b).IsTie() {
			return 0 // and not as their rounding has it
		}
		return cmp.Compare(standings[b].Score.Value, standings[a].Score.Value)
	})
	m := &Matchups{FirstMove: firstMove.Estimate(analysis.UsualRisk), Lead: l.lead(order[0], order[1])}
	for _, i := range order {
		var row []Matchup
		for _, j := range order {
			row = append(row, l.matchup(i, j))
		}
		m.Builds = append(m.Builds, standings[i])
		m.Pairs = append(m.Pairs, row)
	}
	m.Cycles = m.cycles()
	l.addMetagame(m, order)
	return m
}

// lead returns i's score against the field less j's, paired. Its interval allows for their being picked from all pairs.
func (l *league) lead(i, j int) answer.Estimate {
	lead := analysis.Constant(0)
	for k := range l.size {
		lead = analysis.Combine(1, lead, 1/float64(l.size-1), l.score(i, k).Minus(l.score(j, k)))
	}
	return lead.Estimate(l.risk)
}
