package syntax

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// clean returns source text in which the odd spaces that come with pasted code
// are plain, except inside strings. Every line keeps its number. It refuses
// indentation that mixes tabs and spaces, whose meaning depends on the editor.
func clean(file, text string) (string, error) {
	var cleaned strings.Builder
	for part, isCode := range segments(text) {
		if isCode {
			part = strings.Map(plainSpace, part)
		}
		cleaned.WriteString(part)
	}
	return cleaned.String(), checkIndentation(file, masked(cleaned.String()))
}

func plainSpace(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r): // invisible, such as a zero-width space
		return -1
	}
	return r
}

// segments splits text into code, and strings and comments, reporting true for code.
func segments(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for rest := text; rest != ""; {
			size := strings.IndexAny(rest, `#"'`)
			isCode := size != 0
			if size < 0 {
				size = len(rest)
			} else if !isCode {
				size = quotedSize(rest)
			}
			if !yield(rest[:size], isCode) {
				return
			}
			rest = rest[size:]
		}
	}
}

// quotedSize returns the length of the string or comment that text starts with.
func quotedSize(text string) int {
	if text[0] == '#' {
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	}
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case strings.HasPrefix(text[i:], quote):
			return i + len(quote)
		case text[i] == '\n' && len(quote) == 1:
			return i
		}
	}
	return len(text)
}

// masked returns text with every byte of a string turned into a quote and every
// byte of a comment into a space, so that patterns match only code.
func masked(text string) string {
	var b strings.Builder
	for part, isCode := range segments(text) {
		switch {
		case isCode:
			b.WriteString(part)
		case part[0] == '#':
			b.WriteString(strings.Repeat(" ", len(part)))
		default:
			for i := range len(part) {
				if part[i] == '\n' {
					b.WriteByte('\n')
				} else {
					b.WriteByte('"')
				}
			}
		}
	}
	return b.String()
}

// checkIndentation requires each statement's indentation to extend or cut back the one before.
func checkIndentation(file, code string) error {
	previous, brackets, continued := "", 0, false
	for i, line := range strings.Split(code, "\n") {
		rest := strings.TrimLeft(line, " \t")
		indent := strings.TrimSuffix(line, rest)
		if startsStatement := rest != "" && brackets <= 0 && !continued; startsStatement {
			if !strings.HasPrefix(indent, previous) && !strings.HasPrefix(previous, indent) {
				return &Error{fmt.Sprintf("%s:%d", file, i+1), "the indentation here mixes tabs and spaces with the lines above; indent every line with spaces"}
			}
			previous = indent
		}
		brackets += bracketBalance(rest)
		continued = strings.HasSuffix(rest, `\`)
	}
	return nil
}

func bracketBalance(code string) (open int) {
	for _, r := range code {
		switch r {
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			open--
		}
	}
	return open
}
