package compare

import (
	"fmt"
	"slices"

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
	case len(tied) > 1 && r.Plan.Exact:
		return fmt.Sprintf("%s tie exactly for the %s%s", answer.List(tied), extreme, ending)
	case len(tied) > 1 && second.Gap.Value == 0:
		return fmt.Sprintf("Too close to call after %s each: %s tie for the %s; %s and %s have just the same mean%s",
			digits.Counted(best.Trials, "trial"), answer.List(tied), extreme, best.Name, second.Name, ending)
	case len(tied) > 1:
		return fmt.Sprintf("Too close to call after %s each: %s tie for the %s; %s leads %s by %s%s",
			digits.Counted(best.Trials, "trial"), answer.List(tied), extreme, best.Name, second.Name, lead, ending)
	case answer.Finite(second.Gap.Value):
		return fmt.Sprintf("%s is best, with the %s of %s: ahead of %s by %s%s",
			best.Name, extreme, digits.Counted(len(ranking.Builds), "build"), second.Name, lead, ending)
	}
	return fmt.Sprintf("%s is best, with the %s%s", best.Name, extreme, ending)
}

// makeupFindings says what the winner is made of, or what the builds that tie for first have in common.
func (r *Ranking) makeupFindings(undecided bool) []string {
	best, second := r.Builds[0], r.Builds[1]
	switch {
	case undecided:
		return nil
	case second.Rank > 1:
		return analysis.MadeOf(best.Name, best.Makeup)
	}
	shared := slices.Clone(best.Makeup)
	for _, build := range r.Builds {
		if build.Rank == 1 {
			shared = slices.DeleteFunc(shared, func(s answer.Setting) bool { return !slices.Contains(build.Makeup, s) })
		}
	}
	return analysis.MadeOf("Each of them", shared)
}

// asides returns the findings about the fresh trials, and the builds that stopped early.
func (r *Ranking) asides(fresh *montecarlo.Cell) []string {
	findings := []string{fmt.Sprintf("On %s, the %s of %s is %s.", digits.Counted(fresh.Trials, "fresh trial"), r.Metric, r.Builds[0].Name, r.Confirmed.Text(r.Rate))}
	if fresh.IsExact() {
		findings[0] = fmt.Sprintf("The %s of %s is %s.", r.Metric, r.Builds[0].Name, r.Confirmed.Text(r.Rate))
	}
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
		findings = append(findings, fmt.Sprintf("%s of %s fell clearly behind and stopped early.", digits.Count(dropped), digits.Counted(len(r.Builds), "build")))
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
