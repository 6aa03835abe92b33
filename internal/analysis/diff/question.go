// Package diff says what a patch changed. It matches the cells of two results, takes the
// paired difference of every metric in each, and lines up the two results' breakpoints
// to say which moved, appeared or went.
package diff

import "github.com/swingset/swingset/internal/answer"

// Name is that of the question.
const Name = "diff"

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Diff](Name, "diff")
}
