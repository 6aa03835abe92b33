package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/lang/tree"
)

const (
	maxNesting     = 1000 // of expressions and statements
	maxDigits      = 5000 // of an int that is written out
	maxStarImports = 100  // each is searched for every built-in name
	maxListed      = 100  // problems in one error
)

var tooDeep = fmt.Sprintf("this is nested or chained over %d deep, which is the limit; split it into several statements, or use a table", maxNesting)

// A problem is one place that cannot be run.
type problem struct {
	at      tree.Position
	message string
	// hint, if set, returns the end of the message. It may be slow, so it is called only for those listed.
	hint     func() string
	after    string // advice that follows the quoted line
	unquoted bool   // the line is too long to be of use
}

// refuse notes a problem that does not stop the search for others.
func (s *source) refuse(at tree.Position, message string) {
	s.problems = append(s.problems, problem{at: at, message: message})
}

func (s *source) refuseWithHint(at tree.Position, message string, hint func() string) {
	s.problems = append(s.problems, problem{at: at, message: message, hint: hint})
}

// stop abandons the work of the nearest [catch].
func stop(at tree.Position, message string) { panic(problem{at: at, message: message}) }

func stopTooDeep(at tree.Position) { panic(problem{at: at, message: tooDeep, unquoted: true}) }

// catch returns the problem that stopped work, or nil.
func catch(work func()) (mistake *problem) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case problem:
			mistake = &reason
		default:
			panic(reason)
		}
	}()
	work()
	return nil
}

// report lists the problems of some files in one error, file by file and line by line.
func report(sources ...*source) *tree.Error {
	var listed []*tree.Error
	total := 0
	for _, s := range sources {
		for _, p := range s.distinctProblems() {
			total++
			if total <= maxListed {
				listed = append(listed, s.word(p))
			}
		}
	}
	var text strings.Builder
	text.WriteString(listed[0].Message)
	for _, other := range listed[1:] {
		text.WriteString("\n" + other.Error())
	}
	if total > maxListed {
		fmt.Fprintf(&text, "\nand %d more", total-maxListed)
	}
	return &tree.Error{Place: listed[0].Place, Message: text.String()}
}

// distinctProblems returns the problems in source order, without saying the same of a line twice.
func (s *source) distinctProblems() []problem {
	slices.SortStableFunc(s.problems, func(a, b problem) int { return comparePositions(a.at, b.at) })
	type remark struct {
		line    int32
		message string
	}
	seen := map[remark]bool{}
	var distinct []problem
	for _, p := range s.problems {
		if r := (remark{p.at.Line, p.message}); !seen[r] {
			seen[r] = true
			distinct = append(distinct, p)
		}
	}
	return distinct
}

func (s *source) word(p problem) *tree.Error {
	if p.hint != nil {
		p.message += p.hint()
	}
	if p.unquoted {
		return tree.ErrorAt(p.at, p.message)
	}
	worded := s.Quote(p.at, p.message)
	if p.after != "" {
		worded.Message += "\n  " + p.after
	}
	return worded
}

func comparePositions(a, b tree.Position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}
