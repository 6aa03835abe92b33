package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/suggest"
)

const (
	longestMessage = 1500 // bytes; a message may quote a value of any size
	longestQuote   = 160  // bytes of a source line
	shownCallers   = 8
)

// A fileError is a mistake in the rules.
type fileError struct {
	place   string // "file:line", or the file alone
	message string
}

func (e *fileError) Error() string { return e.place + ": " + e.message }

func place(at syntax.Position) string { return fmt.Sprintf("%s:%d", at.Filename(), at.Line) }

func errorAt(at syntax.Position, message string) *fileError { return &fileError{place(at), message} }

// withSource returns an error that ends by quoting its line.
func (m *Model) withSource(at syntax.Position, message string) *fileError {
	message = shorten(message, longestMessage)
	if line := strings.TrimSpace(m.line(at)); line != "" {
		message += "\n    " + shorten(line, longestQuote)
	}
	return errorAt(at, message)
}

func (m *Model) line(at syntax.Position) string {
	if file := m.modules[at.Filename()]; file != nil {
		return lineOf(file.text, at)
	}
	return ""
}

func lineOf(text string, at syntax.Position) string {
	if lines := strings.Split(text, "\n"); at.Line >= 1 && int(at.Line) <= len(lines) {
		return lines[at.Line-1]
	}
	return ""
}

func shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "..."
}

// explain words a failure of running rules: its line, its cause and how the line was reached.
func (m *Model) explain(err error) error {
	if worded, ok := errors.AsType[*fileError](err); ok {
		return worded
	}
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	// A failure in a loaded file is wrapped by each load statement on the way to it.
	if inner, ok := errors.AsType[*starlark.EvalError](failure.Unwrap()); ok {
		return m.explain(inner)
	}
	frames := slices.DeleteFunc(slices.Clone(failure.CallStack), func(f starlark.CallFrame) bool { return f.Pos.Line == 0 })
	// Wrong arguments are the caller's mistake, though they are found in the callee.
	if len(frames) > 1 && badCall.MatchString(failure.Msg) {
		frames = frames[:len(frames)-1]
	}
	if len(frames) == 0 {
		return errorAt(m.trial.Position(), failure.Msg)
	}
	slices.Reverse(frames)
	// The line that names the file is shown, so the message need not name it twice.
	if cause := errors.Unwrap(failure.Unwrap()); cause != nil && strings.HasPrefix(failure.Msg, "cannot load ") {
		failure.Msg = cause.Error()
	}
	worded := m.withSource(frames[0].Pos, m.advise(frames[0].Pos, failure.Msg))
	for _, caller := range frames[1:min(len(frames), 1+shownCallers)] {
		worded.message += fmt.Sprintf("\n  from %s", place(caller.Pos))
		if caller.Name != "<toplevel>" {
			worded.message += ", in " + caller.Name
		}
	}
	return worded
}

// explainNames words the first of the resolver's complaints.
func (l *loader) explainNames(file *syntax.File, err error) error {
	list, ok := errors.AsType[resolve.ErrorList](err)
	if !ok {
		return err
	}
	first := slices.MinFunc(list, func(a, b resolve.Error) int { return int(a.Pos.Line - b.Pos.Line) })
	rest, undefined := strings.CutPrefix(first.Msg, "undefined: ")
	if !undefined {
		return l.withSource(first.Pos, first.Msg)
	}
	name, _, _ := strings.Cut(rest, " ")
	return l.withSource(first.Pos, name+" is not defined"+l.nameHint(file, name))
}

func (l *loader) nameHint(file *syntax.File, name string) string {
	text := l.modules[file.Path].text
	switch {
	case missingNames[name] != "":
		return "; " + missingNames[name]
	case name != "e" && slices.Contains(l.predeclared["math"].(starlark.HasAttrs).AttrNames(), name):
		return "; write math." + name
	case strings.Contains(text, `"`+name+`":`) || strings.Contains(text, "'"+name+"':"):
		return "; if it is a parameter, write p." + name
	}
	return suggest.Hint(name, l.definedNames(file))
}

// definedNames lists the names that a resolved file binds anywhere, then the built-ins.
func (l *loader) definedNames(file *syntax.File) (names []string) {
	seen := map[string]bool{}
	syntax.Walk(file, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok && !seen[id.Name] {
			if binding, ok := id.Binding.(*resolve.Binding); ok && binding.Scope != resolve.Undefined {
				seen[id.Name], names = true, append(names, id.Name)
			}
		}
		return true
	})
	names = slices.Concat(names, l.predeclared.Keys(), starlark.Universe.Keys())
	return slices.DeleteFunc(names, func(name string) bool { return name[0] == '$' })
}
