package parse

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// someNames is a set of built-ins. If it is nil, every name is one.
type someNames []string

func (n someNames) Has(name string) bool { return n == nil || slices.Contains(n, name) }
func (n someNames) All() []string        { return n }

var (
	anyName   someNames
	fewNames  = someNames{"print", "len", "range", "sum", "max", "chance", "dice", "math", "setattr", "dict", "list", "classmethod", "staticmethod", "next"}
	kindWords = []string{"list", "tuple", "set", "dict"}
)

func mustParse(t *testing.T, name, text string) *tree.File {
	t.Helper()
	f, err := Parse(name, text, anyName)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// A printer writes a tree in prefix form.
type printer struct{ scopes, keys bool }

func (p printer) all(nodes []tree.Node) string {
	var parts []string
	for _, n := range nodes {
		parts = append(parts, p.show(n))
	}
	return strings.Join(parts, " ")
}

func form(parts ...string) string {
	return "(" + strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ") + ")"
}

func (p printer) block(nodes []tree.Node) string { return "{" + p.all(nodes) + "}" }

func (p printer) show(n tree.Node) string {
	var children []tree.Node
	if n == nil {
		return ""
	}
	tree.EachChild(n, func(child tree.Node) { children = append(children, child) })
	switch n := n.(type) {
	case *tree.Name:
		if p.scopes {
			return n.Name + ":" + string("LCFGB"[n.Binding.Scope])
		}
		return n.Name
	case *tree.Literal:
		if b, ok := n.Value.(starlark.Bytes); ok {
			return fmt.Sprintf("b%q", string(b))
		}
		return n.Value.String()
	case *tree.Evaluate:
		return p.show(n.X)
	case *tree.Field:
		return form("field"+n.Conversion, p.all(children))
	case *tree.Unary:
		return form(n.Op.String(), p.all(children))
	case *tree.Binary:
		return form(n.Op.String(), p.all(children))
	case *tree.Logical:
		return form(n.Op.String(), p.all(children))
	case *tree.Update:
		return form(n.Op.String()+"=", p.all(children))
	case *tree.Compare:
		parts := []string{p.show(n.X)}
		for _, link := range n.Links {
			if link.Negated {
				parts = append(parts, "not")
			}
			parts = append(parts, link.Op.String(), p.show(link.Y))
		}
		return form(parts...)
	case *tree.Attribute:
		return p.show(n.X) + "." + n.Name
	case *tree.Super:
		return form("super", p.all(children)) + "." + n.Name
	case *tree.Call:
		parts := []string{"call", p.show(n.Fn)}
		if p.keys {
			parts[0] += fmt.Sprint("#", n.StreamKey, "@", n.Position)
		}
		for _, a := range n.Args {
			switch {
			case a.Name != "":
				parts = append(parts, a.Name+"="+p.show(a.X))
			case a.Spread != 0:
				parts = append(parts, form(a.Spread.String(), p.show(a.X)))
			default:
				parts = append(parts, p.show(a.X))
			}
		}
		return form(parts...)
	case *tree.Display:
		return form(kindWords[n.Kind], p.all(children))
	case *tree.Comprehension:
		return form(kindWords[n.Kind]+"-of", p.all(children))
	case *tree.Lambda:
		return form("lambda", p.function(n.Function))
	case *tree.Def:
		return form("def", p.all(n.Decorators), p.show(n.Name), p.function(n.Function))
	case *tree.Class:
		return form("class", p.all(n.Decorators), p.show(n.Name), p.all(n.Bases), p.block(n.Body.Body))
	case *tree.If:
		return form("if", p.show(n.Cond), p.block(n.Then), p.block(n.Else))
	case *tree.While:
		return form("while", p.show(n.Cond), p.block(n.Body), p.block(n.Else))
	case *tree.For:
		return form("for", p.show(n.Target), p.show(n.Iterable), p.block(n.Body), p.block(n.Else))
	case *tree.Import:
		parts := []string{"import", n.Module}
		for _, member := range n.Members {
			parts = append(parts, member.From)
		}
		return form(append(parts, p.all(children))...)
	}
	return form(strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", n), "*tree.")), p.all(children))
}

func (p printer) function(f *tree.Function) string {
	var parts []string
	for i, parameter := range f.Params {
		text := parameter.Name
		if parameter.Default != nil {
			text += "=" + p.show(parameter.Default)
		}
		if i < f.PositionalOnly {
			text += "/"
		} else if i >= f.Positional {
			text += "!"
		}
		parts = append(parts, text)
	}
	if f.Varargs != nil {
		parts = append(parts, "*"+f.Varargs.Name)
	}
	if f.Kwargs != nil {
		parts = append(parts, "**"+f.Kwargs.Name)
	}
	return form(parts...) + " " + p.block(f.Body)
}
