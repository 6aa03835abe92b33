package builtins

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

const textPrefix = "_str_"

// textRows has the methods of Python's strings. Positions and widths count characters.
func textRows() []row {
	return slices.Concat(letterRows(), []row{
		{"_characters(text, /)", Pure, onText(characters), perLane(Parts)},
		{"_chr(code, /)", Pure, python(chr), perLane(Text)},
		{"_ord(character, /)", Pure, onText(ord), perLane(Int)},

		{"_str_count(text, part, start = None, end = None, /)", Pure, onText(countParts), perLane(Int)},
		{"_str_find(text, part, start = None, end = None, /)", Pure, finds(strings.Index, false), perLane(Int)},
		{"_str_rfind(text, part, start = None, end = None, /)", Pure, finds(strings.LastIndex, false), perLane(Int)},
		{"_str_index(text, part, start = None, end = None, /)", Pure, finds(strings.Index, true), perLane(Int)},
		{"_str_rindex(text, part, start = None, end = None, /)", Pure, finds(strings.LastIndex, true), perLane(Int)},
		{"_str_startswith(text, prefix, start = None, end = None, /)", Pure, hasEnd(strings.HasPrefix), perLane(Bool)},
		{"_str_endswith(text, suffix, start = None, end = None, /)", Pure, hasEnd(strings.HasSuffix), perLane(Bool)},

		{"_str_strip(text, characters = None, /)", Pure, strips(strings.TrimFunc), perLane(Text)},
		{"_str_lstrip(text, characters = None, /)", Pure, strips(strings.TrimLeftFunc), perLane(Text)},
		{"_str_rstrip(text, characters = None, /)", Pure, strips(strings.TrimRightFunc), perLane(Text)},
		{"_str_removeprefix(text, prefix, /)", Pure, removes(strings.TrimPrefix), perLane(Text)},
		{"_str_removesuffix(text, suffix, /)", Pure, removes(strings.TrimSuffix), perLane(Text)},
		{"_str_replace(text, old, new, count = -1, /)", Pure, onText(replace), perLane(Text)},

		{"_str_ljust(text, width, fill = ' ', /)", Pure, justifies("<"), perLane(Formatted)},
		{"_str_rjust(text, width, fill = ' ', /)", Pure, justifies(">"), perLane(Formatted)},
		{"_str_center(text, width, fill = ' ', /)", Pure, justifies("^"), perLane(Formatted)},
		{"_str_zfill(text, width, /)", Pure, onText(zfill), perLane(Formatted)},
		{"_str_expandtabs(text, /, tabsize = 8)", Pure, onText(expandTabs), perLane(Text)},

		{"_str_split(text, /, sep = None, maxsplit = -1)", Pure, onText(split), perLane(Parts)},
		{"_str_rsplit(text, /, sep = None, maxsplit = -1)", Pure, onText(splitFromRight), perLane(Parts)},
		{"_str_splitlines(text, /, keepends = False)", Pure, onText(splitLines), perLane(Parts)},
		{"_str_partition(text, sep, /)", Pure, onText(partition), perLane(Parts)},
		{"_str_rpartition(text, sep, /)", Pure, onText(partitionFromRight), perLane(Parts)},
	})
}

// onText makes a scalar form of a function that goes through its first argument, a string.
func onText(f func(p *pythonCall, text string) starlark.Value) scalarForm {
	return python(func(p *pythonCall) starlark.Value {
		text := p.text(0)
		if !p.check(p.run.writeText(len(text))) {
			return nil
		}
		return f(p, text)
	})
}

func characters(_ *pythonCall, text string) starlark.Value {
	return CharactersOf(starlark.String(text))
}

func chr(p *pythonCall) starlark.Value {
	return starlark.String(p.character(p.integer(0), "ValueError"))
}

func ord(p *pythonCall, text string) starlark.Value {
	if n := utf8.RuneCountInString(text); n != 1 {
		return p.raise("TypeError", "ord() expected a character, but a string of length %d was found", n)
	}
	return starlark.MakeInt(int([]rune(text)[0]))
}

// window returns the text between the third and the fourth argument, and where it starts. There
// is none, not even an empty one, if they cross.
func (p *pythonCall) window(text string) (part string, start int, exists bool) {
	if p.lacks(2) && p.lacks(3) {
		return text, 0, true
	}
	runes := []rune(text)
	position := func(i, omitted int) int {
		if p.lacks(i) {
			return omitted
		}
		at := p.count(i, 0)
		if at < 0 {
			return max(0, at+len(runes))
		}
		return at
	}
	start, end := position(2, 0), min(position(3, len(runes)), len(runes))
	if start > end {
		return "", 0, false
	}
	return string(runes[start:end]), start, true
}

func countParts(p *pythonCall, text string) starlark.Value {
	part := p.text(1)
	within, _, exists := p.window(text)
	if !exists {
		return starlark.MakeInt(0)
	}
	return starlark.MakeInt(strings.Count(within, part))
}

func finds(index func(text, part string) int, insists bool) scalarForm {
	return onText(func(p *pythonCall, text string) starlark.Value {
		within, start, exists := p.window(text)
		switch at := index(within, p.text(1)); {
		case exists && at >= 0:
			return starlark.MakeInt(start + utf8.RuneCountInString(within[:at]))
		case insists:
			return p.raise("ValueError", "substring not found")
		}
		return starlark.MakeInt(-1)
	})
}

func hasEnd(has func(text, end string) bool) scalarForm {
	return onText(func(p *pythonCall, text string) starlark.Value {
		within, _, exists := p.window(text)
		ends, several := Unwrap(p.given[1]).(starlark.Tuple)
		if !several {
			ends = starlark.Tuple{p.given[1]}
		}
		p.check(p.run.Read(ends))
		for _, v := range ends {
			end, ok := Unwrap(v).(starlark.String)
			if !ok {
				return p.raise("TypeError", "%s() needs a str or a tuple of them, not %s", p.shownName(), PythonType(v))
			}
			if exists && has(within, string(end)) {
				return starlark.True
			}
		}
		return starlark.False
	})
}

// isSpace adds the four separators of ASCII, which Python counts as space.
func isSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }

func strips(trim func(string, func(rune) bool) string) scalarForm {
	return onText(func(p *pythonCall, text string) starlark.Value {
		if p.lacks(1) {
			return starlark.String(trim(text, isSpace))
		}
		unwanted := p.text(1)
		if !p.check(p.run.Work(product(len(text), len(unwanted)) / bytesPerWork)) {
			return nil
		}
		return starlark.String(trim(text, func(r rune) bool { return strings.ContainsRune(unwanted, r) }))
	})
}

func removes(trim func(text, end string) string) scalarForm {
	return onText(func(p *pythonCall, text string) starlark.Value { return starlark.String(trim(text, p.text(1))) })
}

func replace(p *pythonCall, text string) starlark.Value {
	old, replacement, most := p.text(1), p.text(2), p.count(3, -1)
	if !p.check(p.run.writeText(product(strings.Count(text, old), len(replacement)))) {
		return nil
	}
	return starlark.String(strings.Replace(text, old, replacement, most))
}

func justifies(align string) scalarForm {
	return onText(func(p *pythonCall, text string) starlark.Value {
		s := spec{align: align, width: max(0, p.count(1, 0)), fill: " "}
		if p.given[2] != nil {
			s.fill = p.text(2)
		}
		if utf8.RuneCountInString(s.fill) != 1 {
			p.raise("TypeError", "the fill character must be exactly one character long")
		}
		if !p.check(p.run.scratch(s.width)) {
			return nil
		}
		// Unlike a format, center puts an odd character on the left if the width is odd.
		if n := utf8.RuneCountInString(text); align == "^" && n < s.width && s.width%2 == 1 && n%2 == 0 {
			text = s.fill + text
		}
		return starlark.String(s.pad("", text))
	})
}

func zfill(p *pythonCall, text string) starlark.Value {
	s := spec{fill: "0", align: "=", width: max(0, p.count(1, 0))}
	if !p.check(p.run.scratch(s.width)) {
		return nil
	}
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		return starlark.String(s.pad(text[:1], text[1:]))
	}
	return starlark.String(s.pad("", text))
}

func expandTabs(p *pythonCall, text string) starlark.Value {
	size, column := max(0, p.count(1, 8)), 0
	if !p.check(p.run.scratch(product(size, strings.Count(text, "\t")))) {
		return nil
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t' && size > 0:
			b.WriteString(strings.Repeat(" ", size-column%size))
			column = 0
		case r == '\n' || r == '\r':
			b.WriteRune(r)
			column = 0
		case r != '\t':
			b.WriteRune(r)
			column++
		}
	}
	return starlark.String(b.String())
}

func (p *pythonCall) separator() string {
	separator := p.text(1)
	if separator == "" {
		p.raise("ValueError", "empty separator")
	}
	return separator
}

func split(p *pythonCall, text string) starlark.Value {
	return starlark.NewList(Strings(p.split(text, strings.Clone)))
}

func splitFromRight(p *pythonCall, text string) starlark.Value {
	parts := p.split(backwards(text), backwards)
	slices.Reverse(parts)
	for i := range parts {
		parts[i] = backwards(parts[i])
	}
	return starlark.NewList(Strings(parts))
}

func backwards(text string) string {
	runes := []rune(text)
	slices.Reverse(runes)
	return string(runes)
}

// split splits from the left, at the separator as turn gives it, or else at runs of space.
func (p *pythonCall) split(text string, turn func(string) string) (parts []string) {
	most := p.count(2, -1)
	if most < 0 || most > len(text) {
		most = len(text)
	}
	if !p.lacks(1) {
		return strings.SplitN(text, turn(p.separator()), most+1)
	}
	for {
		text = strings.TrimLeftFunc(text, isSpace)
		end := strings.IndexFunc(text, isSpace)
		switch {
		case text == "":
			return parts
		case end < 0 || len(parts) == most:
			return append(parts, text)
		}
		parts, text = append(parts, text[:end]), text[end:]
	}
}

func splitLines(p *pythonCall, text string) starlark.Value {
	keepsEnds := p.given[1] != nil && bool(p.given[1].Truth())
	var lines []string
	for text != "" {
		end, next := len(text), len(text)
		if at := strings.IndexAny(text, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"); at >= 0 {
			_, size := utf8.DecodeRuneInString(text[at:])
			end, next = at, at+size
		}
		if strings.HasPrefix(text[end:], "\r\n") {
			next++
		}
		if keepsEnds {
			end = next
		}
		lines, text = append(lines, text[:end]), text[next:]
	}
	return starlark.NewList(Strings(lines))
}

func partition(p *pythonCall, text string) starlark.Value {
	separator := p.separator()
	if before, after, found := strings.Cut(text, separator); found {
		return Strings([]string{before, separator, after})
	}
	return Strings([]string{text, "", ""})
}

func partitionFromRight(p *pythonCall, text string) starlark.Value {
	separator := p.separator()
	if at := strings.LastIndex(text, separator); at >= 0 {
		return Strings([]string{text[:at], separator, text[at+len(separator):]})
	}
	return Strings([]string{"", "", text})
}
