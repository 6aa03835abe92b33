// Package shell writes the commands that Swingset tells its users to type.
package shell

import (
	"runtime"
	"strings"
	"unicode"
)

// Quote joins arguments into a line that this system's shells split back into them.
func Quote(args ...string) string { return quoteFor(runtime.GOOS, args) }

func quoteFor(system string, args []string) string {
	quote := quotePOSIX
	if system == "windows" {
		quote = quoteWindows
	}
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = quote(arg)
	}
	return strings.Join(quoted, " ")
}

// isPlain reports whether a word has only letters, digits and the given signs.
func isPlain(word, signs string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(signs, r)
	})
}

func quotePOSIX(arg string) string {
	if isPlain(arg, "_-+=:,./@%") {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}

// quoteWindows uses double quotes, which cmd and PowerShell both take; cmd passes single
// ones on. PowerShell gives a bare comma and @ meanings of their own. The program itself splits
// the line, and there backslashes escape only a quote that follows them.
func quoteWindows(arg string) string {
	if isPlain(arg, `_-+=:./\%`) {
		return arg
	}
	parts := strings.Split(arg, `"`)
	for i, part := range parts {
		backslashes := part[len(strings.TrimRight(part, `\`)):]
		parts[i] = part + backslashes
	}
	return `"` + strings.Join(parts, `\"`) + `"`
}
