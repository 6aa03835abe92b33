// Package analysis answers balance questions from simulated cells: where the
// numbers break, which build is best, what a stat is worth, which value meets
// a goal, which parameters matter, whether a gate holds and what a patch changed.
package analysis

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
)

// AnswerFile is the name of the saved Answer in a result folder.
const AnswerFile = "answer.json"

// A Question names an analysis.
type Question string

// The questions, named after the commands that ask them.
const (
	AskBreakpoints Question = "breakpoints"
	AskCompare     Question = "compare"
	AskMatchups    Question = "matchups"
	AskWeights     Question = "weights"
	AskSolve       Question = "solve"
	AskSensitivity Question = "sensitivity"
	AskCheck       Question = "check"
	AskDiff        Question = "diff"
)

// An Answer is the outcome of one analysis. Of the parts after Trials, only
// the one that belongs to Question is set. Its JSON is part of the result format.
type Answer struct {
	Question Question `json:"question"`
	// Findings are plain sentences, the most important first.
	Findings []string `json:"findings"`
	// Warnings are sentences about what limits the findings.
	Warnings []string `json:"warnings,omitempty"`
	// Undecided is set when the trials ran out before the question was settled.
	Undecided bool `json:"undecided,omitempty"`
	// Trials counts all that the analysis played, in every cell and stage.
	Trials int64 `json:"trials,omitempty"`

	Breakpoints []Breakpoint `json:"breakpoints,omitempty"` // the largest first
	Ranking     *Ranking     `json:"ranking,omitempty"`
	Matchups    *Matchups    `json:"matchups,omitempty"`
	Weights     *Weights     `json:"weights,omitempty"`
	Solution    *Solution    `json:"solution,omitempty"`
	Sensitivity *Sensitivity `json:"sensitivity,omitempty"`
	Gate        *Gate        `json:"gate,omitempty"`
	Diff        *Diff        `json:"diff,omitempty"`
}

// Encode returns the contents of AnswerFile.
func (a *Answer) Encode() ([]byte, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // goals hold < and >
	encoder.SetIndent("", "  ")
	err := encoder.Encode(a)
	return []byte(out.String()), err
}

// Decode reads the contents of AnswerFile.
func Decode(data []byte) (*Answer, error) {
	a := new(Answer)
	if err := json.Unmarshal(data, a); err != nil {
		return nil, fmt.Errorf("%s: %w", AnswerFile, err)
	}
	if a.Question == "" {
		return nil, errors.New(AnswerFile + ": it names no question")
	}
	return a, nil
}

// An Estimate is a value with its interval, at 95% unless its field says otherwise.
// A part that is unknown or unbounded is NaN or infinite; it is null in JSON, and NaN when read back.
type Estimate struct {
	Value, Low, High float64
}

type estimateJSON struct {
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

// MarshalJSON writes null for a part that is not finite.
func (e Estimate) MarshalJSON() ([]byte, error) {
	orNull := func(x float64) *float64 {
		if !finite(x) {
			return nil
		}
		return &x
	}
	return json.Marshal(estimateJSON{orNull(e.Value), orNull(e.Low), orNull(e.High)})
}

// UnmarshalJSON reads null as NaN.
func (e *Estimate) UnmarshalJSON(data []byte) error {
	var parts estimateJSON
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	orNaN := func(x *float64) float64 {
		if x == nil {
			return math.NaN()
		}
		return *x
	}
	*e = Estimate{orNaN(parts.Value), orNaN(parts.Low), orNaN(parts.High)}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// A Point is a metric's estimate at one value of a parameter.
type Point struct {
	X float64  `json:"x"`
	Y Estimate `json:"y"`
}

// A Setting is a parameter's value, spelled as --set takes it.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Settings pick out a cell or a slice of a grid.
type Settings []Setting

// String returns "a.weapon=katana, a.str=50".
func (s Settings) String() string {
	parts := make([]string, len(s))
	for i, setting := range s {
		parts[i] = setting.Name + "=" + setting.Value
	}
	return strings.Join(parts, ", ")
}
