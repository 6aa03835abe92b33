// Package games holds the built-in games: a folder of rules files and tables
// for each. Give [FS] to package rules as its library, and any rules file can
// load their functions as "@uo/damage.star".
package games

import (
	"bytes"
	"embed"
	"io/fs"
	"strings"
)

//go:embed */*.star */*.csv
var folders embed.FS

// FS holds the rules files and tables, one folder for each game or library.
var FS fs.FS = folders

// Scenarios lists, in order, the rules files that can be run, such as "uo/duel".
// Package rules knows that one as "@uo/duel.star".
func Scenarios() []string {
	// Neither the pattern nor a read of an embedded file can fail.
	files, _ := fs.Glob(folders, "*/*.star")
	var names []string
	for _, file := range files {
		if source, _ := folders.ReadFile(file); bytes.Contains(source, []byte("\ndef trial(")) {
			names = append(names, strings.TrimSuffix(file, ".star"))
		}
	}
	return names
}
