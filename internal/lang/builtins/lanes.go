package builtins

import (
	"embed"
	"io/fs"
)

//go:embed lanes/*.star
var lanesFiles embed.FS

// LanesSource returns the inlined forms of the built-ins that work on whole lists,
// dicts and sets. They are Starlark, which package compile inlines as it does rules.
// A parameter that starts with _ cannot be given by name. They word no errors: on
// fail(), the interpreter plays the trial again.
func LanesSource() (source []byte) {
	// Neither the pattern nor a read of an embedded file can fail.
	names, _ := fs.Glob(lanesFiles, "lanes/*.star")
	for _, name := range names {
		text, _ := lanesFiles.ReadFile(name)
		source = append(source, text...)
	}
	return source
}
