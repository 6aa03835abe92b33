package model

// A Param describes one parameter. Its values are int64, float64, bool or string.
type Param struct {
	Name     string // dotted within groups: "a.hp"
	Default  any
	Doc      string
	Min, Max *float64 // nil when unbounded
	Choices  []any    // nil when any value will do
	Origin   string   // where the default comes from: "stated", "recovered", "assumed" or free text
}

// Values maps parameter names to int64, float64, bool or string values.
type Values map[string]any
