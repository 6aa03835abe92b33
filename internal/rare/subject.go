package rare

// A Subject is a cell whose trials can be played with some rolls forced.
type Subject interface {
	// Play plays a trial, and tells onFork of the forks that come after its last forced roll.
	Play(trial Trial, onFork func(Fork)) Result
}

// An explorer is a subject that knows all the places where a trial can fork.
type explorer interface {
	// Explored reports whether the trials so far have been to each of them.
	Explored() bool
}

// A Trial is a numbered trial in which some rolls are forced, in the order in which they were chosen.
type Trial struct {
	Number int64
	Forced []Band
	Streak Streak // none if its Place is empty
}

// A Band confines the roll that comes after so many others in its trial to its results
// From up to To. A roll's results are numbered in rising order.
type Band struct {
	Roll     int
	From, To int64
	// Point, from 0 to 1, says which result of the band is taken.
	Point float64
}

// A Fork is an outcome that a trial could have met at some point.
type Fork struct {
	Name  ForkName
	Place string
	Odds  float64 // of going that way, having come so far
	Band  Band
}

// A ForkName is the same for an outcome each time that it can come up.
type ForkName struct{ Site, Branch uint64 }

// A Result is how a trial went.
type Result struct {
	// Metrics is nil if the trial failed or did not finish. A label has an entry under its own
	// name, for the denominator, and another under "name=value" for the numerator.
	// A tally has one more under [AnyKeyOf] its name, for the keys that this trial lacks.
	Metrics map[string]Reading
	// Failed tells an error or a trap from a trial that did not finish.
	Failed bool
	// Streaks says how likely each line's rolls were to go all one way.
	Streaks []StreakOdds
	// Work is in the units of the budget: about the time of one operation of an evaluator.
	Work int64
}

// A Reading is one trial's share in a mean, which is the total of numerators over that of denominators.
type Reading struct{ Numerator, Denominator float64 }
