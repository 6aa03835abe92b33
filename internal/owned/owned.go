// Package owned tells the files that Swingset wrote in a folder from the user's own.
//
// A result's manifest lists its tables and rules, but reports and exports are added
// later. A figure is known by the checksum that it opens with, and an export by one that is
// recorded beside the manifest, so that a file which the user has edited or renamed is theirs.
package owned

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Signature opens each SVG file of a report. The PNG file of the same name goes with it.
const Signature = "<!-- Drawn by Swingset. The next report replaces this file. -->\n"

// stampStart opens the line after the Signature. The first release wrote no such line.
const stampStart = "<!-- sha256 "

func stamp(name, svg string) string {
	return fmt.Sprintf("%s%x -->", stampStart, sha256.Sum256([]byte(name+"\n"+svg)))
}

// Sign returns the contents of a figure's file, such as plots/win.svg.
func Sign(name, svg string) []byte { return []byte(Signature + stamp(name, svg) + "\n" + svg) }

// Figures lists a report's figures that are as Swingset drew them, each PNG file before its SVG file.
func Figures(folder fs.FS) []string {
	var names []string
	figures, _ := fs.Glob(folder, "plots/*.svg") // the pattern is valid
	for _, name := range figures {
		data, _ := fs.ReadFile(folder, name)
		rest, signed := strings.CutPrefix(string(data), Signature)
		line, svg, _ := strings.Cut(rest, "\n")
		if signed && (line == stamp(name, svg) || !strings.HasPrefix(line, stampStart)) {
			names = append(names, strings.TrimSuffix(name, ".svg")+".png", name)
		}
	}
	return names
}

// ledgerFile has a line for each export, in the format of sha256sum.
const ledgerFile = ".exports.sha256"

// Entries lists a folder, without what file managers and version control leave in an empty one.
func Entries(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := strings.ToLower(entry.Name())
		return strings.HasPrefix(name, "._") || slices.Contains(clutter, name)
	}), err
}

var clutter = []string{".ds_store", ".localized", ".directory", "thumbs.db", "desktop.ini", ".gitkeep", ".keep", ".gitignore", ".gitattributes"}

// Checksum returns a file's SHA-256 in hexadecimal, or "" if it is no ordinary file that can be read.
func Checksum(folder fs.FS, name string) string {
	info, err := fs.Lstat(folder, name)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := folder.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// RecordExport notes that Swingset has just written a file from the result in dir.
// A file outside dir needs no record.
func RecordExport(dir, file string) error {
	dir, dirErr := filepath.Abs(dir)
	file, fileErr := filepath.Abs(file)
	if err := errors.Join(dirErr, fileErr); err != nil {
		return err
	}
	name, inside := strings.CutPrefix(file, dir+string(filepath.Separator))
	if !inside {
		return nil
	}
	root, err := os.OpenRoot(dir) // a folder from someone else may hold links
	if err != nil {
		return err
	}
	defer root.Close()
	ledger, err := root.OpenFile(ledgerFile, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	name = filepath.ToSlash(name)
	_, err = fmt.Fprintf(ledger, "%s  %s\n", Checksum(root.FS(), name), name)
	return errors.Join(err, ledger.Close())
}

// Derived lists the files that Swingset made from the result in a folder. Each comes
// before the file that it is known by, so removing them in order can be begun again.
func Derived(folder fs.FS) []string {
	names := append([]string{"report.html"}, Figures(folder)...)
	ledger, _ := fs.ReadFile(folder, ledgerFile) // without it, every export is kept
	for line := range strings.Lines(string(ledger)) {
		sum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		if sum != "" && sum == Checksum(folder, name) {
			names = append(names, name)
		}
	}
	return append(names, ledgerFile)
}
