// Package answer is what every analysis returns, and what every output draws.
//
// An [Answer] has findings and warnings, which are sentences, and a [Detail],
// which holds the numbers in a type of the analysis's own. The answer is saved
// as JSON in its result folder; each analysis calls [Register], so that [Decode]
// knows which type to read it back into.
package answer

// File is the name of the saved Answer in a result folder.
const File = "answer.json"

// An Answer is the outcome of one analysis. Its JSON is part of the result format.
type Answer struct {
	// Question names the analysis, after the command that asks it.
	Question string `json:"question"`
	// Findings are plain sentences, the most important first.
	Findings []string `json:"findings"`
	// Warnings are sentences about what limits the findings.
	Warnings []string `json:"warnings,omitempty"`
	// Undecided is set when the trials ran out before the question was settled.
	Undecided bool `json:"undecided,omitempty"`
	// Trials counts all that the analysis played, in every cell and stage.
	Trials int64 `json:"trials,omitempty"`

	// Detail is saved last, under the key that its question registered.
	Detail Detail `json:"-"`
}

// A Detail holds the numbers of one kind of answer.
type Detail interface{}

// Failed reports whether the answer is a clear no, as when a gate fails or a goal
// is out of reach. A Detail that can say no has a method of the same name.
func (a *Answer) Failed() bool {
	judge, ok := a.Detail.(interface{ Failed() bool })
	return ok && judge.Failed()
}
