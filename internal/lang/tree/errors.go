package tree

import (
	"fmt"
	"strings"
)

// LongestMessage is the bytes that a message keeps, since it may quote a value of any size.
const LongestMessage = 1500

// longestQuote is the bytes that are shown of a source line.
const longestQuote = 160

// An Error is a mistake in the rules, already worded for their author.
type Error struct {
	Place   string // "file:line", or the file alone
	Message string
}

func (e *Error) Error() string { return e.Place + ": " + e.Message }

// Place returns a position as "file:line".
func Place(at Position) string { return fmt.Sprintf("%s:%d", at.Filename(), at.Line) }

// ErrorAt returns an error at a position.
func ErrorAt(at Position, message string) *Error { return &Error{Place(at), message} }

// Quote returns an error at a position in f that ends by quoting its line.
func (f *File) Quote(at Position, message string) *Error {
	message = Shorten(message, LongestMessage)
	if line := strings.TrimSpace(lineOf(f.Text, at)); line != "" {
		message += "\n    " + Shorten(line, longestQuote)
	}
	return ErrorAt(at, message)
}

// Definition returns the place where f assigns to a global, or failing that f's name.
func (f *File) Definition(global string) string {
	for _, binding := range f.Globals {
		if binding.Name == global {
			return Place(binding.At)
		}
	}
	return f.Name
}

func lineOf(text string, at Position) string {
	lines := strings.Split(text, "\n")
	if at.Line < 1 || int(at.Line) > len(lines) {
		return ""
	}
	return lines[at.Line-1]
}

// Shorten cuts text to size bytes of whole characters, and marks the cut.
func Shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "..."
}
