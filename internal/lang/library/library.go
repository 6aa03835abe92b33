// Package library holds Python's built-ins and modules, written in Python. The interpreter runs
// them and the compiler inlines them, so each has one definition.
//
// The files are in lib. The module random is py_random.py, so that it does not hide the real one from
// a checker. A name that begins with an underscore is its file's name, and only the library can import
// it. The module builtins is the files builtins_*.py, one after another. A module's public names are
// those in its __all__.
//
// Under it all is _core, which _core.pyi describes: the table of package builtins, and the engines'
// primitives for classes and instances.
//
// # Writing it
//
//   - There is no try, yield or with. What is lazy is a generator expression, best with one for clause.
//     The condition _stop() ends one for good, and an assignment expression can keep its count.
//   - Fail with raise. It costs nothing when compiled, and the error is shown at the user's line.
//   - A for loop over something of constant length is written out, and a test of a type that the
//     compiler knows is folded. A while loop on rolls stays a loop, and moves its lists to the heap.
//   - Loops here count no passes, and calls add no step to a stream's path. The rolls that one call
//     makes are therefore drawn from one stream, in turn.
//   - A class in TYPES stands for a built-in type. Its methods, bar __new__ and __init__, get the plain
//     value for self. A method that it lacks is Starlark's.
package library

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

//go:embed lib/*.py
var files embed.FS

// builtinsParts are the files of the module builtins. Each may use those before it while it loads.
var builtinsParts = []string{"errors", "objects", "numbers", "text", "iteration", "sequences", "tables", "names"}

// forCheckers matches the imports that only a checker needs. Annotations are never evaluated, and
// the parts of builtins share their names.
var forCheckers = regexp.MustCompile(`(?m)^from (typing|collections\.abc|builtins_\w+) import (\([^)]*\)|.*)$`)

// Source returns the text of a module.
func Source(module string) (text string, ok bool) {
	for _, name := range filesOf(module) {
		data, err := files.ReadFile("lib/" + name + ".py")
		if err != nil {
			return "", false
		}
		text += string(data)
	}
	// Their lines stay, blank, so that a position in a module is one in its file.
	return forCheckers.ReplaceAllStringFunc(text, func(lines string) string {
		return strings.Repeat("\n", strings.Count(lines, "\n"))
	}), true
}

func filesOf(module string) (names []string) {
	switch {
	case module == "builtins":
		for _, part := range builtinsParts {
			names = append(names, "builtins_"+part)
		}
		return names
	case module == "__future__" || !strings.HasPrefix(module, "_"):
		return []string{"py_" + strings.ReplaceAll(module, ".", "_dot_")}
	}
	return []string{module}
}

// Modules lists the modules that rules can import.
func Modules() []string {
	modules := []string{"builtins"}
	names, _ := fs.Glob(files, "lib/py_*.py") // the pattern is well formed
	for _, name := range names {
		module := strings.TrimSuffix(strings.TrimPrefix(path.Base(name), "py_"), ".py")
		modules = append(modules, strings.ReplaceAll(module, "_dot_", "."))
	}
	return modules
}
