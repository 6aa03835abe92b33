package serve

import (
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
)

// A form is what the page builds its controls from.
type form struct {
	Edition  string      `json:"edition"`
	Title    string      `json:"title"`
	Question string      `json:"question"`
	Controls []control   `json:"controls"`
	Sheets   []sheetForm `json:"sheets"`

	HasBuilds  bool `json:"hasBuilds"`
	CanBalance bool `json:"canBalance"`
	Exact      bool `json:"exact"`
}

// A control is a parameter or a cell. Every value is text, as it would be typed after --set.
type control struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"` // slider, menu, switch, text, or fixed for a cell that cannot be edited
	Value  string `json:"value"`
	Doc    string `json:"doc,omitempty"`
	Origin string `json:"origin,omitempty"`
	// Curved says that a curve can be drawn along it.
	Curved bool `json:"curved,omitempty"`

	Choices []string `json:"choices,omitempty"`
	Low     float64  `json:"low"`
	High    float64  `json:"high"`
	Step    float64  `json:"step"`
}

// maxChoices is the longest menu. A parameter with more is typed.
const maxChoices = 2000

func (e *edition) form() form {
	f := form{
		Edition: e.id, Title: e.study.Name, Question: e.question(), Controls: []control{}, Sheets: e.sheetForms(),
		HasBuilds: len(e.roster.builds) > 0, CanBalance: e.canBalance(), Exact: e.plan.Exact,
	}
	for _, p := range e.declared() {
		f.Controls = append(f.Controls, e.controlOf(p))
	}
	return f
}

func (e *edition) controlOf(p model.Param) control {
	value := e.savedValue(p)
	c := control{Name: p.Name, Kind: "text", Value: digits.Value(value), Doc: p.Doc, Origin: p.Origin}
	_, isNumber := analysis.AsNumber(value)
	_, isBool := p.Default.(bool)
	switch {
	case isBool:
		c.Kind, c.Curved = "switch", true
	case p.IsList() && !hasListChoices(p) || len(p.Choices) > maxChoices:
	case len(p.Choices) > 0:
		c.Kind, c.Curved = "menu", len(p.Choices) > 1 && len(p.Choices) <= maxCurvePoints
		for _, choice := range p.Choices {
			c.Choices = append(c.Choices, digits.Value(choice))
		}
	case isNumber:
		span := e.spanOf(p)
		c.Kind, c.Curved, c.Low, c.High, c.Step = "slider", span.Low < span.High, span.Low, span.High, span.Step
	}
	return c
}

// hasListChoices tells a choice among whole lists from a list whose items are each a choice.
func hasListChoices(p model.Param) bool {
	return slices.ContainsFunc(p.Choices, func(choice any) bool {
		_, isList := choice.(model.List)
		return isList
	})
}
