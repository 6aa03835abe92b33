// Package syntax is the front end: it turns the text of a rules file into the one
// tree that the interpreter and the compiler both work from.
//
// [Parse] has four steps:
//
//  1. It cleans the text of the odd spaces that come with pasted code.
//  2. It parses the text into a tree of go.starlark.net/syntax. If that fails, it
//     looks for a habit of another language on the line, and shows the line without it.
//  3. It checks the tree: its depth, its format strings, and that each name is defined.
//     The last of these binds each identifier to its variable.
//  4. It gives each call the key from which the streams of its rolls are named.
//
// Steps 3 and 4 are [Check], which takes a tree from any parser. A running function
// or call tells only its position, so no two functions, and no two calls' opening
// parentheses, may share one.
package syntax

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"
)

// dialect is the Starlark of rules files.
var dialect = &ast.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

// A File is a parsed and checked file of rules. It is read-only, and safe for concurrent use.
type File struct {
	Name string // as positions carry it
	Text string // as it was parsed
	// Tree has its names resolved. To change it, take a [File.CopyTree].
	Tree *ast.File
	// StreamKeys holds the key of every call in Tree.
	StreamKeys map[*ast.CallExpr]uint64
	// Functions holds every def and lambda, by the position that its values report.
	Functions map[ast.Position]*resolve.Function
}

// Parse reads a file that may use the predeclared names. A mistake in it is an [*Error].
func Parse(name, text string, predeclared starlark.StringDict) (*File, error) {
	text, err := clean(name, text)
	if err != nil {
		return nil, err
	}
	tree, err := dialect.Parse(name, text, 0)
	if err != nil {
		return nil, (&File{Name: name, Text: text}).explainSyntax(err)
	}
	return Check(tree, text, predeclared)
}

// Check is the part of [Parse] that follows the parser. It keeps the tree.
func Check(tree *ast.File, text string, predeclared starlark.StringDict) (*File, error) {
	f := &File{Name: tree.Path, Text: text, Tree: tree}
	if err := checkSize(tree); err != nil {
		return nil, err
	}
	if err := f.checkFormats(); err != nil {
		return nil, err
	}
	if err := resolve.File(tree, predeclared.Has, starlark.Universe.Has); err != nil {
		return nil, f.explainNames(err, predeclared)
	}
	f.StreamKeys = streamKeys(tree)
	f.Functions = functionsIn(tree)
	return f, nil
}

// Globals returns the file's top-level variables, in the order that their bindings index.
func (f *File) Globals() []*resolve.Binding { return f.Tree.Module.(*resolve.Module).Globals }

func functionsIn(tree *ast.File) map[ast.Position]*resolve.Function {
	functions := map[ast.Position]*resolve.Function{}
	ast.Walk(tree, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.DefStmt:
			functions[n.Def] = n.Function.(*resolve.Function)
		case *ast.LambdaExpr:
			functions[n.Lambda] = n.Function.(*resolve.Function)
		}
		return true
	})
	return functions
}

// CallsState reports whether a call is to the built-in state, by that name.
func CallsState(call *ast.CallExpr) bool {
	name, ok := call.Fn.(*ast.Ident)
	if !ok || name.Name != "state" {
		return false
	}
	binding, resolved := name.Binding.(*resolve.Binding)
	return !resolved || binding.Scope == resolve.Predeclared
}
