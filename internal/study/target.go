package study

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swingset/swingset/experiments"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model/games"
)

// targetEndings holds those of rules files and of studies.
var targetEndings = []string{".py", ".star", ".yaml", ".yml"}

// IsRulesFile reports whether a name ends as that of a rules file does.
func IsRulesFile(name string) bool {
	ending := strings.ToLower(filepath.Ext(name))
	return ending == ".py" || ending == ".star"
}

// IsTargetFile reports whether a name ends as that of a rules file or a study does.
func IsTargetFile(name string) bool {
	return slices.Contains(targetEndings, strings.ToLower(filepath.Ext(name)))
}

// Open finds a TARGET. A file of that name comes before anything built in.
func Open(target string) (*Study, error) {
	info, statErr := os.Stat(target)
	if statErr == nil && !info.IsDir() {
		return openFile(target)
	}
	if scenario, ok := Scenario(target); ok {
		s := newStudy(strings.ReplaceAll(scenario, "/", "-"))
		s.Rules = "@" + scenario + ".star"
		return s, nil
	}
	if name := strings.TrimSuffix(target, ".yaml"); slices.Contains(experiments.Names(), name) {
		return Shipped(name)
	}
	switch {
	case statErr == nil:
		return nil, fmt.Errorf("%s is a folder, not a rules file or a study%s", target, folderHint(target))
	case !errors.Is(statErr, fs.ErrNotExist):
		return nil, fileError(target, statErr)
	}
	return nil, fmt.Errorf("no file, built-in scenario or shipped study is called %q%s", target, targetHint(target))
}

func targetHint(target string) string {
	for _, ext := range targetEndings {
		if _, err := os.Stat(target + ext); err == nil {
			return fmt.Sprintf("; did you mean %q?", target+ext)
		}
	}
	if _, err := os.Stat(target + ".txt"); err == nil {
		return fmt.Sprintf("; an editor has saved it as %q, so rename that", target+".txt")
	}
	if hint := suggest.Hint(target, slices.Concat(neighbours(target), games.Scenarios(), experiments.Names())); hint != "" {
		return hint
	}
	game, _, _ := strings.Cut(strings.TrimPrefix(target, "@"), "/")
	if own := slices.DeleteFunc(games.Scenarios(), func(name string) bool { return path.Dir(name) != game }); len(own) > 0 {
		return "; that game's scenarios are " + strings.Join(own, ", ")
	}
	return `; "sweep list" shows what is built in`
}

// Shipped returns the shipped study of that name.
func Shipped(name string) (*Study, error) {
	data, err := fs.ReadFile(experiments.FS, name+".yaml")
	if err != nil {
		return nil, err
	}
	s, err := parse(name+".yaml", data)
	if err != nil {
		return nil, err
	}
	s.shipped = experiments.FS
	return s, nil
}

// Scenario returns the built-in scenario that name stands for: "uo/duel" for
// itself and for "@uo/duel.star".
func Scenario(name string) (string, bool) {
	name = strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(name), "@"), ".star")
	return name, strings.Contains(name, "/") && slices.Contains(games.Scenarios(), name)
}

func openFile(file string) (*Study, error) {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".py", ".star":
		s := newStudy(baseName(file))
		s.Rules = file
		return s, nil
	case ".yaml", ".yml":
		data, err := readFile(file, maxFileBytes)
		if err != nil {
			return nil, err
		}
		s, err := parse(file, data)
		if err != nil {
			return nil, err
		}
		s.dir, s.file = filepath.Dir(file), file
		return s, nil
	case ".ipynb":
		return nil, fmt.Errorf("%s is a notebook; export it as a .py file, and run that", file)
	}
	return nil, fmt.Errorf("%s: the name of a rules file ends in .py or .star, and that of a study in .yaml", file)
}

// readFile reads at most one byte more than limit.
func readFile(file string, limit int64) ([]byte, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, fileError(file, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return nil, fileError(file, err)
	}
	return data, nil
}

// fileError words a failure without the system call's name.
func fileError(file string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no file %s%s", file, suggest.Hint(file, neighbours(file)))
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", file, err)
}

// neighbours lists the rules files, studies and files of the same type in file's folder.
func neighbours(file string) []string {
	dir, _ := filepath.Split(file)
	entries, _ := os.ReadDir(filepath.Clean(dir))
	var names []string
	for _, entry := range entries {
		if ext := filepath.Ext(entry.Name()); IsTargetFile(entry.Name()) || ext != "" && ext == filepath.Ext(file) {
			names = append(names, dir+entry.Name())
		}
	}
	return names
}

func folderHint(dir string) string {
	names := neighbours(filepath.Clean(dir) + string(filepath.Separator))
	if len(names) == 0 {
		return ""
	}
	i := max(slices.IndexFunc(names, func(name string) bool { return !IsRulesFile(name) }), 0)
	return fmt.Sprintf("; did you mean %q?", names[i])
}

// Path returns a file that the study names, as a path from the working folder.
func (s *Study) Path(name string) string {
	if filepath.IsAbs(name) || s.dir == "" {
		return name
	}
	return filepath.Join(s.dir, filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")))
}

// ReadFile reads a file that the study names, such as a sheet of builds. Like
// [io.LimitReader], it stops one byte past limit.
func (s *Study) ReadFile(name string, limit int64) ([]byte, error) {
	if s.shipped != nil {
		return fs.ReadFile(s.shipped, path.Clean(name))
	}
	return readFile(s.Path(name), limit)
}
