package interp

import "regexp"

// exceptions pairs patterns of Starlark's messages with the exception that Python raises in the same plight.
var exceptions = []struct{ pattern, name string }{
	{`^pop: (list )?index|^pop: .*out of range`, "IndexError"},
	{`^(pop|remove): missing key`, "KeyError"},
	{`too (many|few) values to unpack`, "ValueError"},
	{`^choice: (a weight is|the weights add up)`, "ValueError"},
	{`unhashable type|unknown (binary|unary) op|requires string as left operand|got \S+, want |got \d+ arguments?, want|unexpected keyword|` +
		`does not accept keyword|must be (an int|a number|a list), not`, "TypeError"},
}

var namedException = regexp.MustCompile(`^[A-Z]\w+(: |$)`)

// withException begins a message with the name of Python's exception, if it lacks one and there is one.
func withException(message string) string {
	if namedException.MatchString(message) {
		return message
	}
	for _, exception := range exceptions {
		if regexp.MustCompile(exception.pattern).MatchString(message) {
			return exception.name + ": " + message
		}
	}
	return message
}
