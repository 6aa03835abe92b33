package rare

// An Effort says how thorough a survey is. Questions with the same effort can share one.
type Effort struct{ glanceAt int64 }

// EffortFor returns the effort that a question needs.
func EffortFor(q Question) Effort {
	if !q.Glance {
		return Effort{}
	}
	return Effort{max(q.Trials, 1)}
}

// budget returns the work that a survey may take, given that of one trial.
func (e Effort) budget(perTrial int64) int64 {
	if e.glanceAt == 0 {
		return fullBudget
	}
	return int64(min(max(float64(e.glanceAt)*float64(perTrial)/glanceShare, leastBudget), fullBudget))
}

// fewest returns its part of a number that a full survey needs.
func (e Effort) fewest(n int) int {
	if e.glanceAt == 0 {
		return n
	}
	return n / 4
}
