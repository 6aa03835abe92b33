package compare

import (
	"fmt"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// verdict returns the first finding. doubt is why the race is undecided, or "".
func (r *race) verdict(ranking *Ranking, doubt string) string {
	var tied []string
	for _, build := range ranking.Builds {
		if build.Rank == 1 {
			tied = append(tied, build.Name)
		}
	}
	best, second, extreme := ranking.Builds[0], ranking.Builds[1], "highest "+ranking.Metric
	if ranking.Minimize {
		extreme = "lowest " + ranking.Metric
	}
	lead, ending := answer.Amount(second.Gap, ranking.Rate), "."
	if r.evidence[best.Cell].Unfinished+r.evidence[second.Cell].Unfinished > 0 {
		ending += caveat.FinishedAlone
	}
	switch {
	case doubt != "":
		return fmt.Sprintf("Undecided: %s has the %s so far, but %s", best.Name, extreme, doubt)
	case len(tied) > 1 && second.Gap.Value == 0:
		return fmt.Sprintf("Too close to call after %s each: %s tie for the %s; %s and %s have just the same mean%s",
			digits.Counted(best.Trials, "trial"), answer.List(tied), extreme, best.Name, second.Name, ending)
	case len(tied) > 1:
		return fmt.Sprintf("Too close to call after %s each: %s tie for the %s; %s leads %s by %s%s",
			digits.Counted(best.Trials, "trial"), answer.List(tied), extreme, best.Name, second.Name, lead, ending)
	case answer.Finite(second.Gap.Value):
		return fmt.Sprintf("%s is best, with the %s: ahead of %s by %s%s", best.Name, extreme, second.Name, lead, ending)
	}
	return fmt.Sprintf("%s is best, with the %s%s", best.Name, extreme, ending)
}

// asides returns the findings about the fresh trials, and the builds that stopped early.
func (r *Ranking) asides(fresh *montecarlo.Cell, spent int64) []string {
	findings := []string{fmt.Sprintf("On %s, %s has %s %s.", digits.Counted(fresh.Trials, "fresh trial"), r.Builds[0].Name, r.Metric, r.Confirmed.Text(r.Rate))}
	if fresh.Unfinished > 0 {
		findings[0] += caveat.FinishedAlone
	}
	dropped := 0
	for _, build := range r.Builds {
		if build.Dropped {
			dropped++
		}
	}
	if dropped > 0 {
		findings = append(findings, fmt.Sprintf("%s of %s fell clearly behind and stopped early; the comparison took %s.",
			digits.Count(dropped), digits.Counted(len(r.Builds), "build"), digits.Counted(spent, "trial")))
	}
	return findings
}

func (r *race) warnings() []string {
	var empty []string
	for build, name := range r.Plan.Names {
		if !r.measured(build) {
			empty = append(empty, name)
		}
	}
	warnings := analysis.PartialWarning(r.Result, r.metric.Name)
	if len(empty) > 0 {
		warnings = append(warnings, fmt.Sprintf("Ranked last for lack of values of %s: %s.", r.metric.Name, answer.List(empty)))
	}
	return append(warnings, caveat.HeavyTailWarnings(r.Result, r.metric.Name)...)
}
