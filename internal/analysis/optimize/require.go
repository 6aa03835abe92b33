package optimize

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// A requirement compares a sum of terms with zero: "str+dex<=cap" is str + dex − cap ≤ 0.
// If it is about text, it has instead two operands, which are to be the same or to differ.
type requirement struct {
	written  study.Setting
	relation string // <=, <, >=, >, = or !=
	axes     []term // varied parameters
	metrics  []term
	constant float64 // numbers and fixed parameters
	texts    []operand
	// left is its left side as written, and limit its right side if that is one number.
	left  string
	limit *float64
}

type term struct {
	name   string
	axis   int
	factor float64
}

// An operand is the value on an axis or, if that is negative, a fixed one.
type operand struct {
	axis  int
	fixed any
}

// A vocabulary is what the names in a requirement may mean.
type vocabulary struct {
	space  space
	params []model.Param
	set    model.Values
	// isMetric reports whether the rules are known to report a name.
	isMetric func(name string) bool
}

const requireForm = `write it as "cost<=30", "win>=60%", "str+dex<=200" or "ring1!=ring2", in quotes`

// splitRelation splits at the last sign. An = counts only if there is no other, since a label's value is named with one.
func splitRelation(text string) (left, relation, right string, ok bool) {
	text = strings.NewReplacer("≥", ">=", "≤", "<=", "≠", "!=", "==", "=").Replace(text)
	at := max(strings.LastIndexAny(text, "<>"), strings.LastIndex(text, "!="))
	if at < 0 {
		at = strings.LastIndex(text, "=")
	}
	if at < 0 {
		return "", "", "", false
	}
	end := at + 1
	if text[at] != '=' && strings.HasPrefix(text[end:], "=") {
		end++
	}
	left, right = study.TidyName(text[:at]), study.TidyName(text[end:])
	return left, text[at:end], right, left != "" && right != "" && !strings.HasSuffix(left, "=")
}

// read makes a requirement of what the user wrote.
func (v vocabulary) read(written study.Setting) (*requirement, error) {
	left, relation, right, ok := splitRelation(written.Text)
	if !ok {
		return nil, written.Errorf("%s", requireForm)
	}
	if strings.ContainsAny(left, "<>") && !v.isMetric(left) && v.fixed(left) == nil {
		return nil, written.Errorf("a requirement makes one comparison; give each its own")
	}
	r := &requirement{written: written, relation: relation, left: left}
	var err error
	if v.isText(left) {
		err = v.readTexts(r, left, right)
	} else {
		err = errors.Join(v.readSum(r, left, 1), v.readSum(r, right, -1))
	}
	if err != nil {
		return nil, written.Errorf("%w", err)
	}
	if limit, isNumber := parseLimit(right); isNumber {
		r.limit = &limit
	}
	return r, nil
}

// parseLimit reads a number, or true or false as 1 or 0.
func parseLimit(text string) (float64, bool) {
	if word := strings.ToLower(text); word == "true" || word == "false" {
		return numberOf(word == "true"), true
	}
	x, err := study.ParseNumber(text)
	return x, err == nil
}

// fixed returns the value that a parameter has unless it is varied, or nil if there is none of that name.
func (v vocabulary) fixed(name string) any {
	if value, isSet := v.set[name]; isSet {
		return value
	}
	p, _ := model.Find(v.params, name) // a name that is no parameter's has no default
	return defaultOf(p)
}

func (v vocabulary) axisOf(name string) int {
	return slices.IndexFunc(v.space, func(a axis) bool { return a.param.Name == name })
}

func (v vocabulary) isText(name string) bool {
	_, isText := v.fixed(name).(string)
	return isText
}

func (v vocabulary) readTexts(r *requirement, left, right string) error {
	if r.relation != "=" && r.relation != "!=" {
		return fmt.Errorf("%s is text, so compare it with = or !=", left)
	}
	r.texts = []operand{{v.axisOf(left), v.fixed(left)}, {v.axisOf(right), v.fixed(right)}}
	if v.isText(right) {
		return nil
	}
	p, err := model.Find(v.params, left)
	if err != nil {
		return err
	}
	value, err := study.ParseValue(p, strings.Trim(right, `'"`))
	if at := v.axisOf(left); err == nil && at >= 0 && len(p.Choices) == 0 && !slices.Contains(v.space[at].listed, value) {
		err = fmt.Errorf("%s is neither a parameter nor one of the values of %s", right, left)
	}
	r.texts[1] = operand{-1, value}
	return err
}

// readSum adds the terms of one side, times sign. A minus needs spaces around it, since names have hyphens.
func (v vocabulary) readSum(r *requirement, side string, sign float64) error {
	parts := []string{side}
	if _, isNumber := parseLimit(side); !isNumber && v.fixed(side) == nil && !v.isMetric(side) {
		parts = strings.Split(strings.ReplaceAll(side, " - ", "+-1*"), "+")
	}
	for _, part := range parts {
		factor, name := sign, ""
		for piece := range strings.SplitSeq(part, "*") {
			piece = study.TidyName(piece)
			x, isNumber := parseLimit(piece)
			switch {
			case piece == "":
				return errors.New(requireForm)
			case isNumber:
				factor *= x
			case name != "":
				return fmt.Errorf("%s and %s cannot be multiplied here; have the rules report their product as a metric", name, piece)
			default:
				name = piece
			}
		}
		if err := v.addTerm(r, name, factor); err != nil {
			return err
		}
	}
	return nil
}

// addTerm takes a name for a varied parameter first, then for a metric, and then for a fixed parameter.
func (v vocabulary) addTerm(r *requirement, name string, factor float64) error {
	switch {
	case name == "":
		r.constant += factor
	case v.isText(name):
		return fmt.Errorf("%s is text, so it cannot be part of a sum", name)
	case v.axisOf(name) >= 0:
		r.axes = append(r.axes, term{name, v.axisOf(name), factor})
	case v.fixed(name) != nil && !v.isMetric(name):
		r.constant += float64(factor * numberOf(v.fixed(name)))
	default:
		r.metrics = append(r.metrics, term{name, -1, factor})
	}
	return nil
}

// involves lists the axes that a requirement names.
func (r *requirement) involves() (axes []int) {
	for _, t := range r.axes {
		axes = append(axes, t.axis)
	}
	for _, o := range r.texts {
		if o.axis >= 0 {
			axes = append(axes, o.axis)
		}
	}
	return axes
}

func (r *requirement) String() string { return study.TidyName(r.written.Text) }
