// Package all links every analysis into a program. Each registers its question,
// its study keys and the form of its answer.
package all

import (
	_ "github.com/swingset/swingset/internal/analysis/balance"     // which patch passes a gate
	_ "github.com/swingset/swingset/internal/analysis/breakpoints" // where the numbers break
	_ "github.com/swingset/swingset/internal/analysis/check"       // whether a gate holds
	_ "github.com/swingset/swingset/internal/analysis/compare"     // which build is best
	_ "github.com/swingset/swingset/internal/analysis/diff"        // what a patch changed
	_ "github.com/swingset/swingset/internal/analysis/headline"    // what a run says of its lead metric
	_ "github.com/swingset/swingset/internal/analysis/matchups"    // which build beats which
	_ "github.com/swingset/swingset/internal/analysis/optimize"    // which combination is best
	_ "github.com/swingset/swingset/internal/analysis/sensitivity" // which parameters matter
	_ "github.com/swingset/swingset/internal/analysis/solve"       // which value meets a goal
	_ "github.com/swingset/swingset/internal/analysis/weights"     // what a point of a stat is worth
)
