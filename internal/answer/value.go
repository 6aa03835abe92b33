package answer

import "github.com/swingset/swingset/internal/digits"

// A measurement is an estimate in a table, with the way that it reads.
type measurement struct {
	Estimate
	rate    bool
	signed  bool
	rounded bool
}

// WithMargin makes an estimate a table's value: "54.2% ± 0.3%".
func WithMargin(e Estimate, rate bool) any { return measurement{Estimate: e, rate: rate} }

// AsChange is WithMargin for a difference, which has a plus sign if it is a gain.
func AsChange(e Estimate, rate bool) any { return measurement{Estimate: e, rate: rate, signed: true} }

// Rounded is WithMargin, except that the compact form shows only the digits that the margin supports.
func Rounded(e Estimate, rate bool) any { return measurement{Estimate: e, rate: rate, rounded: true} }

// Optional returns the value that style makes of an estimate, or nil if there is none.
func Optional(style func(Estimate, bool) any, e *Estimate, rate bool) any {
	if e == nil {
		return nil
	}
	return style(*e, rate)
}

// OrNil returns a number for a table, or nil if there is none.
func OrNil(x *float64) any {
	if x == nil {
		return nil
	}
	return *x
}

// Note returns the note if it applies, and otherwise nothing.
func Note(applies bool, note string) string {
	if applies {
		return note
	}
	return ""
}

// text writes a table's value for people.
func text(value any, form Form) string {
	switch v := value.(type) {
	case int:
		return digits.Count(v)
	case int64:
		return digits.Count(v)
	case float64:
		return digits.Full(v)
	case measurement:
		return v.text(form)
	}
	return digits.Value(value)
}

func (m measurement) text(form Form) string {
	switch {
	case m.signed:
		return m.Signed(m.rate)
	case m.rounded && form == Compact:
		return m.Brief(m.rate)
	}
	return m.Text(m.rate)
}

// fields returns a table's value for scripts. Only an estimate has more than the first.
func fields(value any) [3]any {
	if m, ok := value.(measurement); ok {
		return [3]any{m.Value, m.Low, m.High}
	}
	return [3]any{value}
}
