package rules

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/swingset/swingset/internal/suggest"
)

// A reader returns a file's bytes. It may stop one byte past limit.
type reader func(name string, limit int) ([]byte, error)

// folders holds the two places that rules may read.
type folders struct{ own, library fs.FS }

func inLibrary(name string) bool { return strings.HasPrefix(name, "@") && strings.Contains(name, "/") }

// locate returns the full name of the file that rules in the file from call name.
func locate(from, name string) (string, error) {
	const confined = "rules can read only their own folder, the folders inside it and the built-in games"
	slashed := strings.ReplaceAll(name, `\`, "/")
	if path.IsAbs(slashed) || strings.Contains(slashed, ":") {
		return "", fmt.Errorf("%q is not a relative path; %s", name, confined)
	}
	prefix, folder := "", path.Dir(from)
	switch {
	case inLibrary(slashed):
		prefix, folder, slashed = "@", ".", slashed[1:]
	case inLibrary(from):
		prefix, folder = "@", folder[1:]
	}
	full := path.Join(folder, slashed)
	switch {
	case full == ".." || strings.HasPrefix(full, "../"):
		return "", fmt.Errorf("%q is outside the folder; %s", name, confined)
	case !fs.ValidPath(full) || full == "." || inLibrary(prefix+full) != (prefix != ""):
		return "", fmt.Errorf("%q is not the name of a file that rules can read", name)
	}
	return prefix + full, nil
}

func (f folders) read(name string, limit int) ([]byte, error) {
	files, inside := f.own, name
	if inLibrary(name) {
		files, inside = f.library, name[1:]
	}
	if files == nil {
		return nil, fmt.Errorf("there is no file %s", name)
	}
	data, err := readRegular(files, inside, limit)
	switch {
	case err == nil:
		return data, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %s%s", name, suggest.Hint(name, f.neighbours(name)))
	case strings.Contains(err.Error(), "path escapes"): // package os does not export this error
		return nil, fmt.Errorf("%s is a link that leads outside the folder of the rules; copy the file in", name)
	}
	return nil, fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
}

// readRegular looks before it opens, since opening a pipe can wait for ever.
func readRegular(files fs.FS, name string, limit int) ([]byte, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(limit)+1))
}

// neighbours lists the files that a missing name may have been meant for.
func (f folders) neighbours(name string) (names []string) {
	if f.own != nil && !inLibrary(name) {
		entries, _ := fs.ReadDir(f.own, path.Dir(name))
		for _, entry := range entries {
			names = append(names, path.Join(path.Dir(name), entry.Name()))
		}
	}
	if f.library != nil && strings.Contains(name, "/") {
		shipped, _ := fs.Glob(f.library, "*/*")
		for _, file := range shipped {
			names = append(names, "@"+file)
		}
	}
	return names
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
