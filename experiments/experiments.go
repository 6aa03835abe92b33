// Package experiments holds the shipped studies, each a YAML file that opens
// with its question. They are embedded so that an installed sweep has them.
package experiments

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *
var folder embed.FS

// FS holds the studies and the sheets of builds that they name.
var FS fs.FS = folder

// Names lists the studies in order, as sweep takes them: "uo-weapons".
func Names() []string {
	names, _ := fs.Glob(folder, "*.yaml") // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}
