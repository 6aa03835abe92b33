package syntax

import (
	"reflect"

	ast "go.starlark.net/syntax"
)

// CopyTree returns a tree that the caller may change and resolve again, as
// Starlark does to any tree that it is to run. Every node keeps its position.
func (f *File) CopyTree() *ast.File {
	tree := f.Tree
	replaceWithCopy(reflect.ValueOf(&tree).Elem())
	return tree
}

var nodeType = reflect.TypeFor[ast.Node]()

// replaceWithCopy sets v, if it holds a node or a slice of nodes, to a deep copy.
// Reflection spares a case for each of some thirty types of node.
func replaceWithCopy(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			replaceWithCopy(v.Index(i))
		}
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() || !v.Type().Implements(nodeType) {
			return
		}
		original := reflect.ValueOf(v.Interface()).Elem()
		node := reflect.New(original.Type())
		node.Elem().Set(original)
		for i := range original.NumField() {
			replaceWithCopy(node.Elem().Field(i))
		}
		v.Set(node)
	}
}
