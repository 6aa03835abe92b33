package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

var (
	stubFunction  = regexp.MustCompile(`(?m)^( *)def (\w+)\(((?s).*?)\) ->`)
	stubParameter = regexp.MustCompile(`(?:^|,)\s*(\**\w+): `)
)

// parametersOf spells a built-in's parameters as a stub has them, with = after the optional ones.
func parametersOf(b *builtins.Builtin) (names []string) {
	if b.Signature.Variadic {
		names = append(names, "*")
	}
	for _, p := range b.Signature.Params {
		if p.Default != "" {
			p.Name += "="
		}
		names = append(names, p.Name)
	}
	if b.Signature.Keywords {
		names = append(names, "**")
	}
	return names
}

func stubbedParameters(list string) (names []string) {
	matches := stubParameter.FindAllStringSubmatchIndex(list, -1)
	for i, match := range matches {
		name, rest := list[match[2]:match[3]], list[match[1]:]
		if i+1 < len(matches) {
			rest = list[match[1]:matches[i+1][0]]
		}
		if strings.HasPrefix(name, "*") {
			name = name[:strings.LastIndex(name, "*")+1]
		} else if strings.Contains(rest, " = ") {
			name += "="
		}
		names = append(names, name)
	}
	return names
}

func TestTheStubAgreesWithTheBuiltIns(t *testing.T) {
	text, err := starter.ReadFile("starter/swingset.pyi")
	if err != nil {
		t.Fatal(err)
	}
	var stubbed []string
	for _, def := range stubFunction.FindAllStringSubmatch(string(text), -1) {
		name, isMethod := def[2], def[1] != ""
		if slices.Contains(stubbed, name) {
			continue // an overload
		}
		builtin := builtins.Method("timeline", name)
		if !isMethod {
			builtin, stubbed = builtins.Function(name), append(stubbed, name)
		}
		if builtin == nil {
			t.Errorf("%s is not a built-in", name)
		} else if got, want := stubbedParameters(def[3]), parametersOf(builtin); !slices.Equal(got, want) {
			t.Errorf("%s takes %v in the stub, want %v", name, got, want)
		}
	}
	slices.Sort(stubbed)
	if want := interp.Standard().Module("swingset").AttrNames(); !slices.Equal(stubbed, want) {
		t.Errorf("the stub has %v, and the module swingset %v", stubbed, want)
	}
	known := slices.Concat(stubbed, interp.Standard().Module("builtins").AttrNames(), []string{"math"})
	for name := range builtins.Predeclared() {
		if !slices.Contains(known, name) {
			t.Errorf("the stub lacks %s", name)
		}
	}
}
