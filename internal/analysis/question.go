// Package analysis holds what the analyses share. Each has a package of its own below this one.
//
// An analysis registers a [Question], which declares its command, study keys and
// help. Asked, it plays cells through a [Simulator], usually by adding cells and
// trials to an [Experiment] in rounds of growing size until its answer is clear.
// Cells meet the same luck, so their means are compared as a [Combination], whose
// interval leaves out the noise that they share.
//
// What an analysis plays must depend on nothing but its request and the results so far.
// Then it can be resumed, and played on a cluster, with no code of its own for either.
//
// To add one, write its package and name it in package all. The package gives its result
// a Describe method (see package answer), declares any study keys of its own with
// [study.NewKey], and calls [Register] and [answer.Register]. Package compare is a short example.
package analysis

import (
	"context"
	"slices"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// A Question declares an analysis that plays trials. The commands, their flags
// and their help are made from it.
type Question struct {
	// Name is that of the command.
	Name string
	// Order is its place in the help. A study that fits several questions is meant for the last.
	Order int
	// Summary, Help and Example are its line in the list of commands, its full help, and commands to try.
	Summary, Help, Example string
	// Title, with the study's name after it, heads an answer that is read on its own.
	Title string

	// NeedsStudy is set if the question cannot be put with flags alone.
	NeedsStudy bool
	// Options lists the declared study keys that it reads.
	Options []Option
	// Varies is set if it reads the study's vary.
	Varies bool
	// Trials is the default for --trials, or 0 for the usual one. TrialsHelp is that flag's help.
	Trials     int64
	TrialsHelp string
	// ReadIfExact names the keys for sampling that it reads even for an exact answer, as a search does the seed.
	ReadIfExact []string

	// Files lists the files, in formats of its own, that it can write besides.
	Files []File
	// MayAbandon is set if a cell in which no trial ends is no failure of the command.
	MayAbandon bool

	// Fits reports whether a study file asks this question.
	Fits func(*study.Study) bool
	// AlsoForRun, if set, reports whether a study that fits has only keys that a run reads too.
	AlsoForRun func(*study.Study) bool
	// Ask plays the trials. It returns the answer, and the cells to save with it.
	Ask func(context.Context, Request) (*answer.Answer, *montecarlo.Result, error)
}

// An Option is a study key as one question takes it.
type Option struct {
	Key study.Key
	// Flag is the help of its flag, with the argument's name in backquotes. If empty, there is no flag.
	Flag string
	// NamesParameter is set if the argument starts with a parameter's name, which a shell can complete.
	NamesParameter bool
	// RefusesRepeats is set if a second use of the flag is an error, and so needs no warning.
	RefusesRepeats bool
	// IfMissing is the error when the key is not given. If empty, the key may be left out.
	IfMissing string
}

// MetricOption returns the option that names the metric, with that help.
func MetricOption(help string) Option {
	return Option{Key: study.Metric, Flag: help, IfMissing: `name a metric with --metric M; "sweep describe" lists them`}
}

// The options that name a sheet of builds.
var (
	BuildsOption = Option{Key: study.Builds, Flag: "read a build from each row of `FILE`, a CSV or xlsx sheet"}
	SheetOption  = Option{Key: study.Sheet, Flag: "read the workbook's sheet `NAME` (default the first)"}
	AsOption     = Option{Key: study.As, Flag: "fill `GROUP`: with --as a, the column hp sets a.hp"}
)

// A File is written when its flag gives a path.
type File struct {
	Flag, Help string
	// Encode returns its contents, for the study of that name.
	Encode func(name string, a *answer.Answer) ([]byte, error)
}

// A Request is what a question is asked about, and the means to play it.
type Request struct {
	Simulator
	Study *study.Study
	Warn  func(string)
	// Note, if set, is told of the stages of a long search.
	Note func(string)
}

var questions []*Question

// Register adds a question. An analysis calls it when its package is initialised.
func Register(q *Question) {
	questions = append(questions, q)
	slices.SortStableFunc(questions, func(a, b *Question) int { return a.Order - b.Order })
}

// Questions returns the registered questions in their order.
func Questions() []*Question { return slices.Clone(questions) }

// CommandFor returns the name of the command that answers a study's question.
func CommandFor(s *study.Study) string {
	q := QuestionFor(s)
	if q == nil || q.AlsoForRun != nil && q.AlsoForRun(s) {
		return "run"
	}
	return q.Name
}

// QuestionFor returns the question that a study fits, or nil.
func QuestionFor(s *study.Study) *Question {
	for _, q := range slices.Backward(questions) {
		if q.Fits(s) {
			return q
		}
	}
	return nil
}
