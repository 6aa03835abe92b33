package analysis

// In every type here, Rate says that the metric is a share from 0 to 1, best
// shown in percent, and a Cell is a cell's number in the result folder.

// A BreakKind is a way in which a curve breaks.
type BreakKind string

// The kinds of breakpoint.
const (
	Step      BreakKind = "step"      // a jump: one hit fewer to kill
	Kink      BreakKind = "kink"      // a change of slope: a cap
	Crossover BreakKind = "crossover" // one choice overtakes another, or win passes 50%
	Reversal  BreakKind = "reversal"  // a move against the curve's trend
)

// A Breakpoint lies between the values Low and High of a parameter.
type Breakpoint struct {
	Kind      BreakKind `json:"kind"`
	Metric    string    `json:"metric"`
	Rate      bool      `json:"rate,omitempty"`
	Parameter string    `json:"parameter"`
	Low       float64   `json:"low"`
	High      float64   `json:"high"`
	// Where holds the other varied parameters: the curve that it lies on.
	Where Settings `json:"where,omitempty"`
	// Overtaken is set when two choices cross: the curve of Where rises above
	// the one that has this setting instead.
	Overtaken *Setting `json:"overtaken,omitempty"`
	// Before and After are the metric at Low and High.
	Before Estimate `json:"before"`
	After  Estimate `json:"after"`
	// Change is After less Before, paired; for a kink, the change of slope.
	Change Estimate `json:"change"`
	// SlopeBefore and SlopeAfter are a kink's gains per point.
	SlopeBefore *Estimate `json:"slope_before,omitempty"`
	SlopeAfter  *Estimate `json:"slope_after,omitempty"`
	// Size, from 0 to 1, ranks breakpoints: about the share of the metric's range at stake.
	Size    float64 `json:"size"`
	Finding string  `json:"finding"`
}

// A Ranking orders builds by one metric.
type Ranking struct {
	Metric   string        `json:"metric"`
	Rate     bool          `json:"rate,omitempty"`
	Minimize bool          `json:"minimize,omitempty"`
	Builds   []RankedBuild `json:"builds"` // the best first
	// Confirmed is the first build's mean on fresh trials, which had no part in picking it.
	Confirmed Estimate `json:"confirmed"`
}

// A RankedBuild is one row of a Ranking.
type RankedBuild struct {
	Name string `json:"name"`
	Cell int    `json:"cell"`
	// Rank counts from 1. Builds that are too close to call share one.
	Rank int      `json:"rank"`
	Mean Estimate `json:"mean"`
	// Gap is this build less the first, paired.
	Gap    Estimate `json:"gap"`
	Trials int64    `json:"trials"`
	// Dropped marks a clear loser that was stopped early.
	Dropped bool `json:"dropped,omitempty"`
}

// Matchups holds every build's results against every other.
type Matchups struct {
	Builds []Standing `json:"builds"` // the strongest first
	// Pairs[i][j] is Builds[i] against Builds[j]; the diagonal holds mirror matches.
	Pairs [][]Matchup `json:"pairs"`
	// Lead is the first build's Score less the second's, paired.
	Lead Estimate `json:"lead"`
	// FirstMove is seat a's wins less seat b's, as a share of all fights.
	FirstMove Estimate `json:"first_move"`
	// Cycles lists builds of which each beats the next, and the last the first.
	Cycles [][]string `json:"cycles,omitempty"`
}

// A Standing is one build's results against the field.
type Standing struct {
	Name string `json:"name"`
	// Score is the mean of its scores against the other builds.
	Score Estimate `json:"score"`
	// DominatedBy names the builds that beat it, and do as well against every other.
	DominatedBy []string `json:"dominated_by,omitempty"`
}

// A Matchup is one build's results against another, averaged over both seats.
type Matchup struct {
	Cell int      `json:"cell"` // the fights with the build in seat a
	Win  Estimate `json:"win"`
	Draw Estimate `json:"draw"`
	Loss Estimate `json:"loss"`
	// Score is wins and half the draws: 50% is even.
	Score Estimate `json:"score"`
	// ScoreAsA and ScoreAsB are the score from each seat.
	ScoreAsA Estimate `json:"score_as_a"`
	ScoreAsB Estimate `json:"score_as_b"`
	// Edge is 1 if the build is shown to beat the other, -1 if to lose, and 0 if it is too close to call.
	Edge int `json:"edge"`
}

// Weights holds what a point of each stat is worth.
type Weights struct {
	Metric string   `json:"metric"`
	Rate   bool     `json:"rate,omitempty"`
	Base   Estimate `json:"base"`  // the metric with no stat changed
	Stats  []Weight `json:"stats"` // in the order asked
}

// A Weight is one stat's gain per point around the value At.
type Weight struct {
	Stat string  `json:"stat"`
	At   float64 `json:"at"`
	Step float64 `json:"step"`
	// PerPoint is the slope from At − Step to At + Step, or over the side that the stat's range allows.
	PerPoint Estimate `json:"per_point"`
	// Relative is PerPoint over the first stat's; nil when that may be zero.
	Relative *Estimate `json:"relative,omitempty"`
	// Below and Above are the slopes on each side; nil outside the stat's range.
	Below *Estimate `json:"below,omitempty"`
	Above *Estimate `json:"above,omitempty"`
	// Uneven is set when they differ, so that PerPoint describes neither side.
	Uneven bool `json:"uneven,omitempty"`
	// Cap is the breakpoint that makes them differ, if one was found.
	Cap *Breakpoint `json:"cap,omitempty"`
	// Curve is the metric around At, by rising X.
	Curve []Point `json:"curve"`
}

// A SolveStatus says how a search ended.
type SolveStatus string

// The ends of a search.
const (
	Solved     SolveStatus = "solved"
	TooClose   SolveStatus = "too_close"    // neighbouring values cannot be told apart
	OutOfReach SolveStatus = "out_of_reach" // Value is the nearest miss
)

// A Solution is the value of a parameter at which a metric meets a goal.
type Solution struct {
	Parameter string      `json:"parameter"`
	Metric    string      `json:"metric"`
	Rate      bool        `json:"rate,omitempty"`
	Relation  string      `json:"relation"` // "=", ">=" or "<="
	Target    float64     `json:"target"`
	Status    SolveStatus `json:"status"`
	// Value is the answer, and the true one lies from Low to High.
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Achieved is the metric at Value, on fresh trials.
	Achieved Estimate `json:"achieved"`
	// Crossings brackets each place where the metric passes the target, if there are several.
	Crossings [][2]float64 `json:"crossings,omitempty"`
	// Curve holds the values tried, by rising X.
	Curve []Point `json:"curve"`
}

// Sensitivity shares out a metric's variance over the parameters' ranges.
type Sensitivity struct {
	Metric string  `json:"metric"`
	Rate   bool    `json:"rate,omitempty"`
	Mean   float64 `json:"mean"`
	// SD is the spread of the metric's mean over the ranges, without trial noise.
	SD float64 `json:"sd"`
	// Samples is the number of base points; each costs one cell for each parameter, and two more.
	Samples    int         `json:"samples"`
	Parameters []Influence `json:"parameters"` // the largest total first
}

// An Influence holds one parameter's Sobol indices, as shares of the variance.
type Influence struct {
	Name  string   `json:"name"`
	Range string   `json:"range"` // "10 to 125", or the choices
	First Estimate `json:"first"` // alone
	Total Estimate `json:"total"` // with its interactions
}

// A Verdict is the outcome of a check or of a whole gate.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	Undecided Verdict = "undecided"
)

// A Gate holds a study's expectations, checked cell by cell.
type Gate struct {
	Verdict Verdict `json:"verdict"`
	Checks  []Check `json:"checks"` // by expectation, then by cell
}

// A Check is one expectation in one cell.
type Check struct {
	Metric string   `json:"metric"`
	Rate   bool     `json:"rate,omitempty"`
	Stat   string   `json:"stat"` // "mean", or a quantile such as "p95"
	Min    *float64 `json:"min,omitempty"`
	Max    *float64 `json:"max,omitempty"`
	Cell   int      `json:"cell"`
	Where  Settings `json:"where,omitempty"`
	// Observed has the interval that gave the verdict, widened for the number of checks and looks.
	Observed Estimate `json:"observed"`
	Trials   int64    `json:"trials"`
	Verdict  Verdict  `json:"verdict"`
	Finding  string   `json:"finding"`
}

// A Diff is what changed from one result to another.
type Diff struct {
	Old string `json:"old"` // the folders' names
	New string `json:"new"`
	// Paired says that both runs met the same luck. If not, a warning says why.
	Paired bool `json:"paired"`
	// Edits lists the fixed parameters and the files that differ.
	Edits []Edit `json:"edits,omitempty"`
	// Changes has every metric of every cell in both runs: the clear ones first, the largest first.
	Changes []Change `json:"changes"`
	Moves   []Move   `json:"moves,omitempty"`
}

// An Edit is a parameter or file that differs. A side that lacks it is empty, as are both for a file.
type Edit struct {
	Name string `json:"name"`
	Old  string `json:"old,omitempty"`
	New  string `json:"new,omitempty"`
}

// A Change is one metric of one cell, before and after.
type Change struct {
	Metric     string   `json:"metric"`
	Rate       bool     `json:"rate,omitempty"`
	Where      Settings `json:"where,omitempty"`
	Old        Estimate `json:"old"`
	New        Estimate `json:"new"`
	Difference Estimate `json:"difference"`
	// Size compares metrics: a rate's difference, or another's as a share of its larger value.
	Size float64 `json:"size"`
	// Clear says that the difference stands after allowing for the number of comparisons.
	Clear bool `json:"clear"`
}

// A Move is a breakpoint that moved, appeared (Old is nil) or went (New is nil).
type Move struct {
	Old     *Breakpoint `json:"old,omitempty"`
	New     *Breakpoint `json:"new,omitempty"`
	Finding string      `json:"finding"`
}
