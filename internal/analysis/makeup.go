package analysis

import (
	"maps"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
)

// Makeups returns what each build is made of: the values that it sets, less those that every
// build shares. If all belong to one group, such as "a.", the names go without it.
func Makeups(builds []study.Build) []answer.Settings {
	telling := map[string]bool{}
	for _, build := range builds {
		for name, value := range build.Values {
			differs := func(other study.Build) bool { return digits.Value(other.Values[name]) != digits.Value(value) }
			if _, seen := telling[name]; !seen {
				telling[name] = slices.ContainsFunc(builds, differs)
			}
		}
	}
	maps.DeleteFunc(telling, func(_ string, tells bool) bool { return !tells })
	names := slices.Sorted(maps.Keys(telling))
	group := sharedGroup(names)
	makeups := make([]answer.Settings, len(builds))
	for i, build := range builds {
		for _, name := range names {
			if value, ok := build.Values[name]; ok {
				makeups[i] = append(makeups[i], answer.Setting{Name: strings.TrimPrefix(name, group), Value: digits.Value(value)})
			}
		}
	}
	return makeups
}

// sharedGroup returns "a." if every name starts with that, and otherwise nothing.
func sharedGroup(names []string) string {
	if len(names) == 0 {
		return ""
	}
	group, _, _ := strings.Cut(names[0], ".")
	for _, name := range names {
		if !strings.HasPrefix(name, group+".") {
			return ""
		}
	}
	return group + "."
}

// MadeOf says what a build is made of, or nothing if its name says it all.
func MadeOf(name string, makeup answer.Settings) []string {
	if len(makeup) == 0 || len(makeup) == 1 && makeup[0].Value == name {
		return nil
	}
	return []string{name + " has " + makeup.List() + "."}
}
