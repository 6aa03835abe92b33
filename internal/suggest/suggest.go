// Package suggest finds the name that a user probably meant.
package suggest

import (
	"fmt"
	"strings"
)

// longestName bounds the work on text that is no name at all.
const longestName = 200

// Hint returns `; did you mean "x"?` for the known name nearest to name, ready
// to end an error message, or "" if none is near. The earliest wins a tie.
func Hint(name string, known []string) string {
	best := Nearest(name, known)
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// Nearest returns the name that [Hint] suggests, or "".
func Nearest(name string, known []string) string {
	if len(name) > longestName {
		return ""
	}
	typed := fold(name)
	best, fewest := "", max(1, (len(typed)+1)/3)+1
	for _, candidate := range known {
		if candidate == name || len(candidate) > longestName {
			continue
		}
		// Replacing every letter is no typing mistake.
		if edits := distance(typed, fold(candidate)); edits < fewest && edits < len(typed) {
			best, fewest = candidate, edits
		}
	}
	if best == "" {
		return containing(name, known)
	}
	return best
}

// containing finds a known name of which name is the last part ("hp" for
// "a.hp") or, failing that, the beginning ("crit" for "crit_chance").
func containing(name string, known []string) string {
	for _, candidate := range known {
		if strings.HasSuffix(candidate, "."+name) || strings.HasSuffix(candidate, "/"+name) {
			return candidate
		}
	}
	for _, candidate := range known {
		if len(name) >= 3 && candidate != name && strings.HasPrefix(candidate, name) {
			return candidate
		}
	}
	return ""
}

var separators = strings.NewReplacer("-", "_", " ", "_")

func fold(name string) []rune { return []rune(separators.Replace(strings.ToLower(name))) }

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, previous[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
