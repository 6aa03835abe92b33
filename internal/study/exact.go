package study

import (
	"fmt"
	"slices"
	"strings"
)

// Exact has each cell solved, and not sampled.
var Exact = SwitchKey("exact")

// forSampling lists the keys that mean nothing to an exact answer.
var forSampling = []string{"trials", "precision", "seed", "max_steps"}

func (s *Study) noteSamplingFlags(flags Flags) {
	given := map[string]bool{"trials": flags.Trials != "", "precision": len(flags.Precision) > 0, "seed": flags.Seed != "", "max_steps": flags.MaxSteps != ""}
	s.flagged = slices.DeleteFunc(slices.Clone(forSampling), func(key string) bool { return !given[key] })
}

// isForSampling reports whether [Study.UnreadIfExact] answers for a key, in a command that reads those keys.
func (s *Study) isForSampling(key string, read []string) bool {
	return Exact.In(s) && slices.Contains(read, Exact.Name()) && slices.Contains(forSampling, key)
}

// UnreadIfExact returns a warning about the keys and flags that an exact answer has no use for, or "".
// It is for a command that reads [Exact]. One that has a use for some of them all the same names those.
func (s *Study) UnreadIfExact(stillRead ...string) string {
	var unread []string
	for _, key := range forSampling {
		at := slices.IndexFunc(s.given, func(given givenKey) bool { return given.name == key })
		switch {
		case !Exact.In(s) || slices.Contains(stillRead, key):
		case slices.Contains(s.flagged, key):
			unread = append(unread, "--"+strings.ReplaceAll(key, "_", "-"))
		case at >= 0:
			unread = append(unread, fmt.Sprintf("%s (%s)", key, s.given[at].where))
		}
	}
	if len(unread) == 0 {
		return ""
	}
	return fmt.Sprintf("%s: an exact answer does not use %s", s.Where(Exact), strings.Join(unread, " or "))
}
