package syntax

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/suggest"
)

// missingNames says what to write for names that other languages have.
var missingNames = map[string]string{
	"random":     "rolls are built in: call " + randomNames,
	"randrange":  "write randint(lo, hi), which includes hi",
	"gauss":      "write normal(mean, sd)",
	"true":       "write True",
	"false":      "write False",
	"null":       "write None",
	"nil":        "write None",
	"isinstance": `compare type(x) with a name, as in type(x) == "int"`,
	"map":        "write [f(x) for x in items]",
	"filter":     "write [x for x in items if keep(x)]",
	"divmod":     "write a // b, a % b",
	"open":       `read a sheet with table("units.csv")`,
	"__name__":   "delete this test, since sweep calls trial(p) itself",
}

// explainNames words the first of the resolver's complaints.
func (f *File) explainNames(err error, predeclared starlark.StringDict) error {
	list, ok := errors.AsType[resolve.ErrorList](err)
	if !ok {
		return err
	}
	first := slices.MinFunc(list, func(a, b resolve.Error) int { return cmp.Compare(a.Pos.Line, b.Pos.Line) })
	rest, undefined := strings.CutPrefix(first.Msg, "undefined: ")
	if !undefined {
		return f.Quote(first.Pos, first.Msg)
	}
	name, _, _ := strings.Cut(rest, " ")
	return f.Quote(first.Pos, name+" is not defined"+f.nameHint(name, predeclared))
}

func (f *File) nameHint(name string, predeclared starlark.StringDict) string {
	math := predeclared["math"].(starlark.HasAttrs)
	switch {
	case missingNames[name] != "":
		return "; " + missingNames[name]
	case name != "e" && slices.Contains(math.AttrNames(), name):
		return "; write math." + name
	case strings.Contains(f.Text, `"`+name+`":`) || strings.Contains(f.Text, "'"+name+"':"):
		return "; if it is a parameter, write p." + name
	}
	return suggest.Hint(name, slices.Concat(f.definedNames(), predeclared.Keys(), starlark.Universe.Keys()))
}

// definedNames lists the names that the resolver could bind, in source order.
func (f *File) definedNames() (names []string) {
	seen := map[string]bool{}
	ast.Walk(f.Tree, func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok || seen[id.Name] {
			return true
		}
		if binding, ok := id.Binding.(*resolve.Binding); ok && binding.Scope != resolve.Undefined {
			seen[id.Name] = true
			names = append(names, id.Name)
		}
		return true
	})
	return names
}
