package matchups

import "github.com/swingset/swingset/internal/answer"

// Matchups holds every build's results against every other.
type Matchups struct {
	// Points is set if anything is varied, and then all else is in them.
	Points []Point `json:"points,omitempty"`

	Builds []Standing `json:"builds"` // the strongest first
	// Pairs[i][j] is Builds[i] against Builds[j]; the diagonal holds mirror matches.
	Pairs [][]Matchup `json:"pairs"`
	// Lead is the first build's Score less the second's, paired, with an interval widened for the number of pairs.
	Lead answer.Estimate `json:"lead"`
	// FirstMove is seat a's wins less seat b's, as a share of all fights.
	FirstMove answer.Estimate `json:"first_move"`
	// Cycles lists builds of which each beats the next, and the last the first.
	Cycles [][]string `json:"cycles,omitempty"`
	// Ambiguous is set if mixes far from that of the pick rates are equilibria too, as far as the trials show.
	Ambiguous bool `json:"ambiguous,omitempty"`
}

// A Standing is one build's results against the field.
type Standing struct {
	Name string `json:"name"`
	// Score is the mean of its scores against the other builds.
	Score answer.Estimate `json:"score"`
	// Makeup holds the values that tell it from the other builds.
	Makeup answer.Settings `json:"makeup,omitempty"`
	// DominatedBy names the builds that beat it, and do as well against every other.
	DominatedBy []string `json:"dominated_by,omitempty"`
	// PickRate is its share of the mix against which no build scores over 50%.
	PickRate *answer.Estimate `json:"pick_rate,omitempty"`
	// CloneOf names an earlier build that scores just the same against every other.
	CloneOf string `json:"clone_of,omitempty"`
}

// A Matchup is one build's results against another, averaged over both seats.
type Matchup struct {
	Cell int             `json:"cell"` // the fights with the build in seat a
	Win  answer.Estimate `json:"win"`
	Draw answer.Estimate `json:"draw"`
	Loss answer.Estimate `json:"loss"`
	// Score is wins and half the draws: 50% is even.
	Score answer.Estimate `json:"score"`
	// ScoreAsA and ScoreAsB are the score from each seat.
	ScoreAsA answer.Estimate `json:"score_as_a"`
	ScoreAsB answer.Estimate `json:"score_as_b"`
	// Edge is 1 if the build is shown to beat the other, -1 if to lose, and 0 if it is too close to call.
	Edge int `json:"edge"`
	// Lopsided is set if either build clearly scores over 70%.
	Lopsided bool `json:"lopsided,omitempty"`
	// FinishedAlone is set if its figures leave out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`
}
