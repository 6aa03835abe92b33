package answer

// A Verdict is the outcome of a check or of a whole gate.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	Undecided Verdict = "undecided"
)

// Tone returns the tone of a row that has this verdict.
func (v Verdict) Tone() Tone {
	switch v {
	case Pass:
		return Good
	case Fail:
		return Bad
	}
	return Doubt
}
