package builtins

import (
	"slices"
	"strings"
)

// A Signature lists a built-in's parameters.
type Signature struct {
	// Params holds the named parameters. If Variadic, they can be given only by name.
	Params []Parameter
	// Variadic says that it takes any number of positional arguments, as *args does.
	Variadic bool
	// Keywords says that it takes arguments of any name, as **kwargs does.
	Keywords bool
}

// A Parameter is one named parameter of a built-in.
type Parameter struct {
	Name string
	// Default is the text of its default value, or "" if it must be given. It is
	// "absent" where no value means the same as leaving it out.
	Default        string
	PositionalOnly bool
}

// parseDeclaration reads "name(a, b = 1, /, *args, **kwargs)". As in Python, the
// parameters before a slash cannot be given by name.
func parseDeclaration(declaration string) (name string, s Signature) {
	name, list, _ := strings.Cut(strings.TrimSuffix(declaration, ")"), "(")
	for part := range strings.SplitSeq(list, ", ") {
		switch {
		case part == "":
		case part == "/":
			for i := range s.Params {
				s.Params[i].PositionalOnly = true
			}
		case strings.HasPrefix(part, "**"):
			s.Keywords = true
		case strings.HasPrefix(part, "*"):
			s.Variadic = true
		default:
			param, fallback, _ := strings.Cut(part, " = ")
			s.Params = append(s.Params, Parameter{Name: param, Default: fallback})
		}
	}
	return name, s
}

// Omitted is the place of an optional parameter that a call leaves out.
const Omitted = -1

// Bind matches a call with the signature. The call's arguments are numbered from
// 0, with the positional ones before those that have the given names. Bind returns
// the number of each parameter's argument, or [Omitted], and reports whether the call fits.
func (s Signature) Bind(positional int, names []string) (places []int, fits bool) {
	places = slices.Repeat([]int{Omitted}, len(s.Params))
	if !s.Variadic {
		if positional > len(s.Params) {
			return nil, false
		}
		for i := range positional {
			places[i] = i
		}
	}
	for i, name := range names {
		param := slices.IndexFunc(s.Params, func(p Parameter) bool { return p.Name == name && !p.PositionalOnly })
		if param < 0 && s.Keywords {
			continue
		}
		if param < 0 || places[param] != Omitted {
			return nil, false
		}
		places[param] = positional + i
	}
	for i, p := range s.Params {
		if places[i] == Omitted && p.Default == "" {
			return nil, false
		}
	}
	return places, true
}
