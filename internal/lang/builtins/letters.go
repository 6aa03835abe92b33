package builtins

import (
	"strings"
	"unicode"

	"go.starlark.net/starlark"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// letterRows has the methods of Python's strings that go by the case and the kind of each character.
func letterRows() []row {
	return []row{
		{"_str_lower(text, /)", Pure, recases(lower), perLane(Formatted)},
		{"_str_upper(text, /)", Pure, recases(upper), perLane(Formatted)},
		{"_str_casefold(text, /)", Pure, recases(casefold), perLane(Formatted)},
		{"_str_capitalize(text, /)", Pure, recases(capitalize), perLane(Formatted)},
		{"_str_title(text, /)", Pure, recases(title), perLane(Formatted)},
		{"_str_swapcase(text, /)", Pure, recases(swapcase), perLane(Formatted)},

		{"_str_isalpha(text, /)", Pure, holds(someAndAll(unicode.IsLetter)), perLane(Bool)},
		{"_str_isalnum(text, /)", Pure, holds(someAndAll(isAlphanumeric)), perLane(Bool)},
		{"_str_isdecimal(text, /)", Pure, holds(someAndAll(unicode.IsDigit)), perLane(Bool)},
		{"_str_isdigit(text, /)", Pure, holds(someAndAll(isDigit)), perLane(Bool)},
		{"_str_isnumeric(text, /)", Pure, holds(someAndAll(isNumeric)), perLane(Bool)},
		{"_str_isspace(text, /)", Pure, holds(someAndAll(isSpace)), perLane(Bool)},
		{"_str_isascii(text, /)", Pure, holds(isASCII), perLane(Bool)},
		{"_str_isprintable(text, /)", Pure, holds(isPrintable), perLane(Bool)},
		{"_str_isidentifier(text, /)", Pure, holds(isIdentifier), perLane(Bool)},
		{"_str_islower(text, /)", Pure, holds(casedOnly(isLower)), perLane(Bool)},
		{"_str_isupper(text, /)", Pure, holds(casedOnly(isUpper)), perLane(Bool)},
		{"_str_istitle(text, /)", Pure, holds(isTitled), perLane(Bool)},
	}
}

func recases(f func(string) string) scalarForm {
	return onText(func(_ *pythonCall, text string) starlark.Value { return starlark.String(f(text)) })
}

func holds(test func(string) bool) scalarForm {
	return onText(func(_ *pythonCall, text string) starlark.Value { return starlark.Bool(test(text)) })
}

// Beyond ASCII one character may become several, as ß becomes SS.

func lower(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return cases.Lower(language.Und).String(text)
}

func upper(text string) string {
	if isASCII(text) {
		return strings.ToUpper(text)
	}
	return cases.Upper(language.Und).String(text)
}

func casefold(text string) string { return cases.Fold().String(text) }

func capitalize(text string) string {
	for _, r := range text {
		first := string(r)
		return cases.Title(language.Und).String(first) + strings.TrimPrefix(lower(text), lower(first))
	}
	return ""
}

// title capitalizes each run of letters that have a case.
func title(text string) string {
	var b strings.Builder
	for text != "" {
		rest := strings.TrimLeftFunc(text, isCased)
		b.WriteString(capitalize(text[:len(text)-len(rest)]))
		text = strings.TrimLeftFunc(rest, func(r rune) bool { return !isCased(r) })
		b.WriteString(rest[:len(rest)-len(text)])
	}
	return b.String()
}

func swapcase(text string) string {
	var b strings.Builder
	for text != "" {
		rest := strings.TrimLeftFunc(text, isUpper)
		b.WriteString(lower(text[:len(text)-len(rest)]))
		text = strings.TrimLeftFunc(rest, func(r rune) bool { return !isUpper(r) })
		b.WriteString(upper(rest[:len(rest)-len(text)]))
	}
	return b.String()
}

func isLower(r rune) bool { return unicode.In(r, unicode.Lower, unicode.Other_Lowercase) }

func isUpper(r rune) bool { return unicode.In(r, unicode.Upper, unicode.Other_Uppercase) }

func isCased(r rune) bool { return isLower(r) || isUpper(r) || unicode.IsTitle(r) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// isDigit counts the numbers that are another form of one digit, such as ² and ①.
func isDigit(r rune) bool {
	plain := strings.Trim(norm.NFKC.String(string(r)), "().,")
	return unicode.IsDigit(r) || unicode.Is(unicode.No, r) && len(plain) == 1
}

// isNumeric counts the everyday Han numerals, which Unicode files under letters.
func isNumeric(r rune) bool {
	return unicode.IsNumber(r) || strings.ContainsRune("零一二三四五六七八九十百千万萬億亿兆", r)
}

func every(text string, test func(rune) bool) bool { return strings.TrimLeftFunc(text, test) == "" }

func someAndAll(test func(rune) bool) func(string) bool {
	return func(text string) bool { return text != "" && every(text, test) }
}

func isASCII(text string) bool {
	return every(text, func(r rune) bool { return r <= unicode.MaxASCII })
}

func isPrintable(text string) bool { return every(text, unicode.IsPrint) }

func isIdentifier(text string) bool {
	for i, r := range text {
		begins := r == '_' || unicode.In(r, unicode.Letter, unicode.Nl)
		if !begins && (i == 0 || !unicode.In(r, unicode.Digit, unicode.Mn, unicode.Mc, unicode.Pc)) {
			return false
		}
	}
	return text != ""
}

// casedOnly makes a test that some letters have a case, and that all of those have this one.
func casedOnly(hasCase func(rune) bool) func(string) bool {
	return func(text string) bool {
		return strings.ContainsFunc(text, isCased) && every(text, func(r rune) bool { return hasCase(r) || !isCased(r) })
	}
}

func isTitled(text string) bool {
	inWord := false
	for _, r := range text {
		if isCased(r) && isLower(r) != inWord {
			return false
		}
		inWord = isCased(r)
	}
	return strings.ContainsFunc(text, isCased)
}
